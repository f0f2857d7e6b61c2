#include "options/value.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const Option *row(const char *name) {
    return option_find(option_table, option_count, name);
}

static void spellings_give_one_value(void **state) {
    (void)state;
    static const char *const spellings[][3] = {
        {"draws", " 900\t", "900"},
        {"Draws", "900.0", "900"},
        {"draws", "9e2", "900"},
        {"draws", "\u00a0+900", "900"},
        {"draws", "10K", "10000"},
        {"draws", "1.1k", "1100"},
        {"draws", "1.125m", "1125000"},
        {"draws", "16m", "16000000"},
        {"seed", "4294967295", "4294967295"},
        {"threads", "ALL", "all"},
        {"Frames-In-Flight", "Auto", "auto"},
        {"size", "1920X1080", "1920x1080"},
        {"size", "640 \u00d7 480", "640x480"},
        {"vertices", "1k - 3k", "1000-3000"},
        {"vertices", "500\u20133000", "500-3000"},
        {"vertices", "24-24", "24"},
        {"coverage", ".5", "0.5"},
        {"coverage", "8e-3", "0.008"},
        {"logic_ms", "2.5 ms", "2.5"},
        {"moving", "-0", "0"},
        {"sort", "Front_To_Back", "front-to-back"},
        {"sort", "TRUE", "on"},
        {"depth_write", "no", "off"},
        {"cull", "1", "on"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Options options = options_default();
        Error error;
        if (!option_set(row(spellings[i][0]), &options, spellings[i][1], &error))
            fail_msg("%s", error.text);
        assert_string_equal(option_text(row(spellings[i][0]), &options).text, spellings[i][2]);
    }
}

static void bad_values_name_their_cause_and_change_nothing(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"draws", "900.5", "a whole number from 1 to 16000000"},
        {"draws", "0", "from 1"},
        {"draws", "-1", "from 1"},
        {"draws", "16000001", "to 16000000"},
        {"draws", "1.0005k", "whole number"},
        {"draws", "1.000", "ambiguous"},
        {"draws", "1,000", "thousands without a comma"},
        {"draws", "1 000", "whole number"},
        {"draws", "0x10", "whole number"},
        {"draws", "1e999", "whole number"},
        {"draws", "", "whole number"},
        {"seed", "4294967296", "to 4294967295"},
        {"threads", "0", ", or all"},
        {"coverage", "nan", "a number from"},
        {"coverage", "0,5", "decimals with a point"},
        {"visible", "50%", "a fraction of 1"},
        {"logic_ms", "1s", "in milliseconds"},
        {"logic_ms", "5%", "in milliseconds"},
        {"margin", "150%", "the number alone"},
        {"size", "1920", "WIDTHxHEIGHT"},
        {"size", "4kx2k", "WIDTHxHEIGHT"},
        {"size", "1x2x3", "WIDTHxHEIGHT"},
        {"vertices", "3000-500", "LOW-HIGH"},
        {"msaa", "3", "a power of two"},
        {"constant_bytes", "100", "a multiple of 16"},
        {"pattern", "shaders", "did you mean 'shader'?"},
        {"pattern", "true", "same, material, shader, random or assets"},
        {"cull", "2", "on or off"},
    };
    const Options defaults = options_default();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Options options = defaults;
        Error error = {""};
        if (option_set(row(faults[i][0]), &options, faults[i][1], &error) ||
            !strstr(error.text, faults[i][2]))
            fail_msg("%s=%s: %s", faults[i][0], faults[i][1], error.text);
        assert_true(option_equal(row(faults[i][0]), &options, &defaults));
    }
}

static uint32_t random_count(const Option *option, Random *random) {
    uint32_t count = (uint32_t)(option->min + floor(random_unit(random) * (option->max - option->min + 1)));
    while (option->power_of_two && count & (count - 1))
        count &= count - 1;
    return option->multiple_of ? count - count % option->multiple_of : count;
}

static void store_random(const Option *option, Random *random, Options *options) {
    char *field = (char *)options + option->offset;
    uint32_t first = random_count(option, random), second = random_count(option, random), choices = 0;
    while (option->choices && option->choices[choices])
        choices++;
    if (option->kind == KIND_REAL)
        *(double *)field = option->min + random_unit(random) * (option->max - option->min) / 3;
    else if (option->kind == KIND_SWITCH)
        *(bool *)field = random_below(random, 2);
    else if (option->kind == KIND_RANGE || option->kind == KIND_SIZE)
        memcpy(field, &(Range){MIN(first, second), MAX(first, second)}, sizeof(Range));
    else
        *(uint32_t *)field = choices ? random_below(random, choices) : first;
}

static void every_value_survives_print_and_parse(void **state) {
    (void)state;
    Random random = {1};
    for (size_t trial = 0; trial < 200 * option_count; trial++) {
        const Option *option = &option_table[trial % option_count];
        Options source = options_default(), from_text = {0}, from_json = {0};
        if (trial >= option_count)
            store_random(option, &random, &source);
        Error error;
        cJSON *json = option_json(option, &source);
        assert_true(option_set(option, &from_text, option_text(option, &source).text, &error));
        assert_true(option_set_json(option, &from_json, json, &error));
        assert_true(option_equal(option, &source, &from_text));
        assert_true(option_equal(option, &source, &from_json));
        cJSON_Delete(json);
    }
}

static void settings_start_at_their_defaults(void **state) {
    (void)state;
    Settings settings = settings_default();
    assert_true(settings.verify && settings.timeout == 60 && isnan(settings.threshold) &&
                settings.drift == 10);
    assert_true(!settings.rounds && settings.budget == 0 && settings.warmup == WARMUP_UNTIL_STEADY);
    for (size_t i = 0; i < setting_count; i++)
        assert_null(row(setting_table[i].name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_one_value),
        cmocka_unit_test(bad_values_name_their_cause_and_change_nothing),
        cmocka_unit_test(every_value_survives_print_and_parse),
        cmocka_unit_test(settings_start_at_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
