// cJSON does the parsing. This adds what it leaves out: limits, positions, causes and repeated keys.
#include "options/json.h"

#include "base/memory.h"
#include "base/text.h"
#include "options/word.h"
#include "platform/input.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

static const char comma_in_number[] =
    "a decimal comma or thousands separator; write 0.5 or 1000, and a list in [ ]";

static bool fault_at(const char *text, const char *place, Error *error) {
    size_t line = 1, column = 1;
    for (const char *at = text_after_mark(text); at < place; at++) {
        bool breaks = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += breaks;
        column = breaks ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return error_prefix(error, "line %zu, column %zu", line, column);
}

#define FAULT(text, place, error, ...) (error_format(error, __VA_ARGS__), fault_at(text, place, error))

// From an opening quote to the closing one, or to the end of the text.
static const char *string_end(const char *at) {
    for (at++; *(at += strcspn(at, "\"\\")) == '\\';)
        at += 1 + (at[1] != 0);
    return at;
}

// The next of `marks` outside strings, or the end of the text. `marks` includes the quote.
static const char *next_mark(const char *at, const char *marks) {
    while (*(at += strcspn(at, marks)) == '"') {
        at = string_end(at);
        at += *at != 0;
    }
    return at;
}

static bool check_encoding(const char *text, size_t size, Error *error) {
    if (text_has_utf16_mark(text) || (size > 1 && !text[0] != !text[1]))
        return FAULT(text, text, error, UTF16_ADVICE);
    for (const char *at = text; at < text + size;) {
        if ((signed char)*at > 0) {
            at++;
            continue;
        }
        unsigned point = 0;
        size_t length = utf8_decode(at, &point);
        if (!length || !point)
            return FAULT(text, at, error, "%s; save the file as UTF-8 text",
                         length ? "a NUL byte" : "a byte that is not UTF-8");
        at += length;
    }
    // cJSON reads both of these as the end of the string.
    for (const char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (at[1] == 'u' &&
            (text_starts_with(at + 2, "0000") || strspn(at + 2, "0123456789abcdefABCDEF") < 4))
            return FAULT(text, at, error, "\\u needs four hexadecimal digits, other than 0000");
    return true;
}

static bool check_structure(const char *text, Error *error) {
    long depth = 0, values = 0;
    for (const char *at = text; *(at = next_mark(at, "\"[]{},")); at++) {
        bool closes = *at == ']' || *at == '}';
        depth += closes ? -1 : *at != ',';
        values += !closes;
        // cJSON takes the leading zero, and would make two numbers of [0,05].
        if (*at == ',' && at > text && isdigit((unsigned char)at[-1]) && at[1] == '0' &&
            isdigit((unsigned char)at[2]))
            return FAULT(text, at, error, "%s", comma_in_number);
        if (depth > LIMIT_JSON_DEPTH)
            return FAULT(text, at, error, "nested deeper than the limit of %d levels", LIMIT_JSON_DEPTH);
        if (values > LIMIT_JSON_VALUES)
            return FAULT(text, at, error, "more than the limit of %d values", LIMIT_JSON_VALUES);
    }
    return true;
}

// The last character before `at` that is not a space, or `start`.
static const char *previous(const char *start, const char *at) {
    while (at > start && strchr(spaces, *--at))
        continue;
    return at;
}

// cJSON stops one character late when it wants a key, and inside a string when that is at fault.
static const char *stopping_place(const char *start, const char *stop) {
    uint64_t in_object = 0; // A bit for each level, the innermost lowest.
    for (const char *at = start; (at += strcspn(at, "\"[]{},")) < stop; at++) {
        if (*at == '"') {
            if (string_end(at) >= stop)
                return at;
            at = string_end(at);
        } else if (*at == ']' || *at == '}') {
            in_object >>= 1;
        } else {
            in_object = *at == ',' ? in_object : in_object << 1 | (*at == '{');
            const char *key = at + 1 + strspn(at + 1, spaces);
            if (in_object & 1 && *key != '"' && !(*at == '{' && *key == '}'))
                return key;
        }
    }
    return stop;
}

static const char *syntax_cause(const char *start, const char **place) {
    const char *at = *place, *before = previous(start, at), *first = start + strspn(start, spaces);
    if (!*first)
        return "it is empty; expected JSON";
    if (text_starts_with(at, "```") || text_starts_with(at, "~~~"))
        return "a Markdown code fence is not JSON; remove that line";
    if (text_starts_with(at, "//") || text_starts_with(at, "/*") || *at == '#')
        return "JSON has no comments; remove this one";
    if (!*at || (*at == '"' && !*string_end(at)))
        return "the JSON ends early; a closing quote or bracket is missing, or the file was cut off";
    if (*at == '\'' || text_starts_with(at, "\u201c") || text_starts_with(at, "\u201d") ||
        text_starts_with(at, "\u2018"))
        return "JSON takes straight double quotes (\"), not single or typographic ones";
    if (text_starts_with(at, "\xc2\xa0"))
        return "a no-break space is not JSON; replace it with a plain space";
    if (at == first && *at != '"')
        return "this is not JSON, which would start with '{'";
    if (*before == ',' && (*at == '}' || *at == ']')) {
        *place = before;
        return "a trailing comma is not JSON; remove it";
    }
    if (*before == ',' && before > start && isdigit((unsigned char)before[-1]) &&
        isdigit((unsigned char)*at)) {
        *place = before;
        return comma_in_number;
    }
    if (text_starts_with(at, "NaN") || text_starts_with(at + (*at == '-'), "Infinity"))
        return "NaN and Infinity are not JSON; write a finite number";
    bool follows_value = at > first && !strchr("{[,:", *before);
    if (follows_value && (*at == '"' || *at == '{' || *at == '['))
        return "a comma or colon is missing before this, or a second value follows the first";
    if (*at == '"')
        return "this string has a bad escape; write a backslash as \\\\";
    if (isalnum((unsigned char)*at))
        return "keys, words and values such as \"10k\" go in double quotes; true and false are lower case";
    return "this is not valid JSON";
}

static int compare_keys(const void *left, const void *right) {
    return word_compare(*(const char *const *)left, *(const char *const *)right);
}

static const cJSON *first_with_key(const cJSON *member, const char *key) {
    while (member && !word_equal(member->string, key))
        member = member->next;
    return member;
}

// The second use of some key in `object`, or NULL.
static const cJSON *repeated_member(const cJSON *object) {
    size_t count = 0;
    const char **keys = memory_alloc((size_t)cJSON_GetArraySize(object), sizeof *keys);
    for (const cJSON *member = object->child; member; member = member->next)
        keys[count++] = member->string;
    qsort(keys, count, sizeof *keys, compare_keys);
    const cJSON *first = NULL;
    for (size_t i = 1; i < count && !first; i++)
        if (word_equal(keys[i - 1], keys[i]))
            first = first_with_key(object->child, keys[i]);
    free(keys);
    return first ? first_with_key(first->next, first->string) : NULL;
}

static const cJSON *find_repeat(const cJSON *value) {
    const cJSON *repeat = cJSON_IsObject(value) ? repeated_member(value) : NULL;
    for (const cJSON *child = value->child; child && !repeat; child = child->next)
        repeat = child->child ? find_repeat(child) : NULL;
    return repeat;
}

cJSON *json_parse(const char *text, size_t size, Error *error) {
    if (!check_encoding(text, size, error) || !check_structure(text, error))
        return NULL;
    const char *start = text_after_mark(text), *stop = start;
    cJSON *root = cJSON_ParseWithLengthOpts(start, size - (size_t)(start - text) + 1, &stop, true);
    if (!root) {
        const char *place = stopping_place(start, stop);
        error_format(error, "%s", syntax_cause(start, &place));
        fault_at(text, place, error);
        return NULL;
    }
    const cJSON *repeat = find_repeat(root);
    if (!repeat)
        return root;
    error_format(error, "the key '%s' is repeated; keep one", word_excerpt(repeat->string).text);
    json_locate(&(JsonSource){text, root}, repeat, error);
    cJSON_Delete(root);
    return NULL;
}

cJSON *json_read_file(const char *path, size_t limit_bytes, Error *error) {
    size_t size = 0;
    char *text = input_read(path, limit_bytes, &size, error);
    cJSON *root = text ? json_parse(text, size, error) : NULL;
    free(text);
    if (!root)
        error_format_prefix(error, "%s", input_name(path));
    return root;
}

const cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? first_with_key(object->child, key) : NULL;
}

// Each value but the root follows one '[', '{' or ',', so the tree and the text can be walked in step.
static bool walk_to(const cJSON *value, const cJSON *item, const char **at) {
    if (value == item)
        return true;
    if (!value->child && (cJSON_IsArray(value) || cJSON_IsObject(value)))
        *at = next_mark(*at, "\"[{") + 1;
    for (const cJSON *child = value->child; child; child = child->next) {
        *at = next_mark(*at, "\"[{,") + 1;
        if (walk_to(child, item, at))
            return true;
    }
    return false;
}

void json_locate(const JsonSource *source, const cJSON *item, Error *error) {
    const char *at = text_after_mark(source->text);
    if (walk_to(source->root, item, &at))
        fault_at(source->text, at + strspn(at, spaces), error);
}
