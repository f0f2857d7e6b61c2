#include "options/value.h"

#include "base/containers.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define FIELD(type, option, owner) (*(type *)((char *)(owner) + (option)->offset))

static const char digits[] = "0123456789";
static const size_t kind_bytes[] = {
    [KIND_COUNT] = sizeof(uint32_t),    [KIND_REAL] = sizeof(double),         [KIND_SWITCH] = sizeof(bool),
    [KIND_CHOICE] = sizeof(unsigned),   [KIND_RANGE] = sizeof(Range),         [KIND_SIZE] = sizeof(Size),
    [KIND_TEXT] = sizeof(const char *), [KIND_TEXTS] = sizeof(const char **),
};

static const struct {
    const char *sign;   // May follow the number.
    const char *advice; // For whoever wrote another.
} units[] = {
    [UNIT_NONE] = {"", "; give the number alone"},
    [UNIT_SHARE] = {"", "; give a share as a fraction of 1, such as 0.25 for 25%"},
    [UNIT_PERCENT] = {"%", "; give it in percent"},
    [UNIT_MS] = {"ms", "; give it in milliseconds"},
    [UNIT_SECONDS] = {"s", "; give it in seconds"},
    [UNIT_FPS] = {"fps", "; give it in frames per second"},
};

const Option *option_find(const Option *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (word_equal(table[i].name, name))
            return &table[i];
    return NULL;
}

static void set_defaults(const Option *table, size_t count, void *owner) {
    Error error;
    for (size_t i = 0; i < count; i++)
        if (table[i].initial && !option_set(&table[i], owner, table[i].initial, &error))
            fatal("the default of %s: %s", table[i].name, error.text);
}

Options options_default(void) {
    Options options = {0};
    set_defaults(option_table, option_count, &options);
    return options;
}

Settings settings_default(void) {
    Settings settings = {.warmup = WARMUP_UNTIL_STEADY, .threshold = NAN};
    set_defaults(setting_table, setting_count, &settings);
    return settings;
}

void settings_finish(Settings *settings) {
    for (size_t i = 0; i < setting_count; i++)
        if (setting_table[i].kind == KIND_TEXTS)
            arrfree(FIELD(const char **, &setting_table[i], settings));
}

bool option_takes_on(const Option *option) {
    return option->kind == KIND_SWITCH || (option->choices && word_index(option->choices, "on") >= 0);
}

// The fewest digits that read back to the same number.
static ValueText real_text(double value) {
    ValueText text;
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(text.text, sizeof text.text, "%.*g", precision, value);
        if (strtod(text.text, NULL) == value)
            break;
    }
    return text;
}

Phrase option_valid_values(const Option *option) {
    static const char *const nouns[] = {
        [KIND_COUNT] = "a whole number",
        [KIND_REAL] = "a number",
        [KIND_SWITCH] = "on or off",
        [KIND_RANGE] = "a whole number or a range LOW-HIGH,",
        [KIND_SIZE] = "WIDTHxHEIGHT, each",
        [KIND_TEXT] = "text",
        [KIND_TEXTS] = "text",
    };
    if (option->kind == KIND_CHOICE)
        return word_list(option->choices);
    char noun[48];
    utf8_store(noun, sizeof noun, option->power_of_two ? "a power of two" : nouns[option->kind]);
    if (option->multiple_of)
        snprintf(noun, sizeof noun, "a multiple of %u", option->multiple_of);
    Phrase phrase;
    if (option->max > option->min)
        snprintf(phrase.text, sizeof phrase.text, "%s from %s to %s%s%s", noun, real_text(option->min).text,
                 real_text(option->max).text, option->zero_word ? ", or " : "",
                 option->zero_word ? option->zero_word : "");
    else
        utf8_store(phrase.text, sizeof phrase.text, noun);
    return phrase;
}

static void skip_spaces(const char **text) {
    *text += strspn(*text, " \t");
}

static bool skip_any(const char **text, const char *const *marks) {
    for (; *marks; marks++)
        if (text_starts_with(*text, *marks)) {
            *text += strlen(*marks);
            return true;
        }
    return false;
}

// strtod() alone would also take "0x10", which here is a size, "inf" and "nan".
static bool read_real(const char **text, double *value) {
    ValueText decimal;
    size_t length = strspn(*text, "0123456789+-.eE");
    if (length >= sizeof decimal.text)
        return false;
    utf8_store(decimal.text, length + 1, *text);
    char *end = NULL;
    *value = strtod(decimal.text, &end) + 0.0; // The sum has no negative zero.
    *text += end - decimal.text;
    return end != decimal.text;
}

static bool ends_in_own_unit(const Option *option, const char *rest) {
    skip_spaces(&rest);
    return !*rest || word_equal(rest, units[option->unit].sign);
}

// "1.000" is one to some people and a thousand to others.
static bool has_ambiguous_point(const char *text) {
    size_t whole = strspn(text, digits);
    return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == '.' &&
           strspn(text + whole + 1, digits) == 3 && (!text[whole + 4] || !strchr("kKmMeE", text[whole + 4]));
}

static bool in_bounds(const Option *option, double value) {
    return value >= option->min && value <= option->max;
}

static bool take_count(const Option *option, double value, uint32_t *count) {
    if (value != floor(value) || !in_bounds(option, value))
        return false;
    uint32_t whole = (uint32_t)value;
    if ((option->power_of_two && whole & (whole - 1)) || (option->multiple_of && whole % option->multiple_of))
        return false;
    *count = whole;
    return true;
}

static bool read_count(const Option *option, const char **text, uint32_t *count) {
    double value = 0;
    skip_spaces(text);
    if (has_ambiguous_point(*text) || !read_real(text, &value))
        return false;
    skip_spaces(text);
    char suffix = word_fold(**text);
    if (suffix == 'k' || suffix == 'm') {
        double scale = suffix == 'k' ? 1e3 : 1e6, scaled = round(value * scale);
        if (scaled / scale != value)
            return false;
        value = scaled;
        ++*text;
        skip_spaces(text);
    }
    return take_count(option, value, count);
}

static bool read_range(const Option *option, const char *text, Range *range) {
    static const char *const dashes[] = {"-", "\u2013", NULL};
    if (!read_count(option, &text, &range->low))
        return false;
    range->high = range->low;
    return (!skip_any(&text, dashes) || read_count(option, &text, &range->high)) && !*text &&
           range->low <= range->high;
}

static bool read_size(const Option *option, const char *text, Size *size) {
    static const char *const crosses[] = {"x", "X", "\u00d7", NULL};
    // "4k" on a screen is not 4000.
    return !strpbrk(text, "kKmM") && read_count(option, &text, &size->width) && skip_any(&text, crosses) &&
           read_count(option, &text, &size->height) && !*text;
}

// "on" or "off" for any of their synonyms, else the text.
static const char *switch_word(const char *text) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};
    int index = word_index(words, text);
    return index < 0 ? text : words[index % 2];
}

static bool read_value(const Option *option, const char *text, void *value) {
    if (option->zero_word && word_equal(text, option->zero_word))
        return true;
    switch (option->kind) {
    case KIND_COUNT:
        return read_count(option, &text, value) && !*text;
    case KIND_REAL:
        return read_real(&text, value) && ends_in_own_unit(option, text) &&
               in_bounds(option, *(double *)value);
    case KIND_RANGE:
        return read_range(option, text, value);
    case KIND_SIZE:
        return read_size(option, text, value);
    case KIND_SWITCH:
        *(bool *)value = !strcmp(switch_word(text), "on");
        return *(bool *)value || !strcmp(switch_word(text), "off");
    default: {
        int index = word_index(option->choices, switch_word(text));
        *(unsigned *)value = (unsigned)index;
        return index >= 0;
    }
    }
}

static const char *advice_on(const Option *option, const char *text) {
    bool numeric = isdigit((unsigned char)*text), sweeps = option->role != ROLE_SETTING;
    if (strchr(text, ',') && sweeps)
        return numeric
                   ? "; write decimals with a point and thousands without a comma; a scene's lists go in [ ]"
                   : "; a scene's lists go in [ ]";
    if (strchr(text, ','))
        return numeric ? "; give one value, with a point for decimals and no comma in thousands"
                       : "; give one value";
    if (option->kind != KIND_REAL)
        return has_ambiguous_point(text) ? "; the point is ambiguous, so write thousands without one" : "";
    double number;
    return read_real(&text, &number) && !ends_in_own_unit(option, text) ? units[option->unit].advice : "";
}

static bool refuse(const Option *option, const char *text, Error *error) {
    Guess guess = {.typed = text};
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        guess_offer(&guess, *choice);
    return error_set(error, "'%s' is not valid: expected %s%s", word_excerpt(text).text,
                     option_valid_values(option).text,
                     guess.nearest ? guess_phrase(&guess, "").text : advice_on(option, text));
}

bool option_set(const Option *option, void *owner, const char *text, Error *error) {
    if (option->kind == KIND_TEXT || option->kind == KIND_TEXTS) {
        if (!*text)
            return error_set(error, "the value is empty");
        if (option->kind == KIND_TEXT)
            FIELD(const char *, option, owner) = text;
        else
            arrput(FIELD(const char **, option, owner), text);
        return true;
    }
    union {
        double real;
        uint32_t count;
        bool on;
        Range range;
        Size size;
    } value = {0};
    char *word = word_trim(text, SIZE_MAX);
    bool valid = read_value(option, word, &value) || refuse(option, word, error);
    free(word);
    if (valid)
        memcpy(&FIELD(char, option, owner), &value, kind_bytes[option->kind]);
    return valid;
}

bool option_set_json(const Option *option, void *owner, const cJSON *value, Error *error) {
    // Lists of draws and results hold millions of plain counts, too many to take through text.
    if (cJSON_IsNumber(value) && option->kind == KIND_COUNT &&
        take_count(option, value->valuedouble, &FIELD(uint32_t, option, owner)))
        return true;
    if (cJSON_IsString(value))
        return option_set(option, owner, value->valuestring, error);
    if (option->kind != KIND_TEXT && option->kind != KIND_TEXTS) {
        if (cJSON_IsBool(value))
            return option_set(option, owner, cJSON_IsTrue(value) ? "true" : "false", error);
        if (cJSON_IsNumber(value))
            return option_set(option, owner, real_text(value->valuedouble).text, error);
    }
    const char *found = cJSON_IsArray(value) ? "a list" : cJSON_IsObject(value) ? "an object" : "null";
    return error_set(error, "%s is not valid here: expected %s", found, option_valid_values(option).text);
}

static bool is_open(const Option *option, const void *owner) {
    static const char zero[sizeof(double)];
    return option->zero_word && !memcmp(&FIELD(const char, option, owner), zero, kind_bytes[option->kind]);
}

ValueText option_text(const Option *option, const void *owner) {
    ValueText value = {""};
    const char *word = NULL;
    if (is_open(option, owner)) {
        word = option->zero_word;
    } else if (option->kind == KIND_COUNT) {
        snprintf(value.text, sizeof value.text, "%u", FIELD(const uint32_t, option, owner));
    } else if (option->kind == KIND_REAL) {
        value = real_text(FIELD(const double, option, owner));
    } else if (option->kind == KIND_SWITCH) {
        word = FIELD(const bool, option, owner) ? "on" : "off";
    } else if (option->kind == KIND_CHOICE) {
        word = option->choices[FIELD(const unsigned, option, owner)];
    } else if (option->kind == KIND_RANGE) {
        Range range = FIELD(const Range, option, owner);
        snprintf(value.text, sizeof value.text, range.low == range.high ? "%u" : "%u-%u", range.low,
                 range.high);
    } else if (option->kind == KIND_SIZE) {
        Size size = FIELD(const Size, option, owner);
        snprintf(value.text, sizeof value.text, "%ux%u", size.width, size.height);
    } else if (option->kind == KIND_TEXT) {
        word = FIELD(const char *const, option, owner);
    }
    if (word)
        utf8_store(value.text, sizeof value.text, word);
    return value;
}

cJSON *option_json(const Option *option, const void *owner) {
    ValueText value = option_text(option, owner);
    if (option_takes_on(option) && (!strcmp(value.text, "on") || !strcmp(value.text, "off")))
        return cJSON_CreateBool(!strcmp(value.text, "on"));
    const char *rest = value.text;
    double number = 0;
    bool numeric = option->kind != KIND_TEXT && read_real(&rest, &number) && !*rest;
    return numeric ? cJSON_CreateNumber(number) : cJSON_CreateString(value.text);
}

uint32_t option_whole(const Option *option, const void *owner) {
    return FIELD(const uint32_t, option, owner);
}

bool option_equal(const Option *option, const void *left, const void *right) {
    return !memcmp(&FIELD(const char, option, left), &FIELD(const char, option, right),
                   kind_bytes[option->kind]);
}

void option_copy(const Option *option, void *destination, const void *source) {
    memmove(&FIELD(char, option, destination), &FIELD(const char, option, source), kind_bytes[option->kind]);
}
