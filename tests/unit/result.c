#include "results.h"

#include "base/random.h"
#include "result/base64.h"
#include "result/common_clock.h"
#include "result/json.h"
#include "result/median.h"
#include "result/warnings.h"

// The ranks and levels are those of the sign test's tables.
static void intervals_match_the_binomial_tables(void **state) {
    (void)state;
    static const struct {
        size_t count, rank;
        double level;
    } table[] = {{2, 1, 0.5},       {3, 1, 0.75},       {5, 1, 0.9375},
                 {7, 1, 0.984375},  {8, 2, 0.929688},   {10, 2, 0.978516},
                 {20, 6, 0.958611}, {30, 11, 0.901263}, {100, 42, 0.911374}};
    double values[2000];
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        size_t count = table[i].count;
        for (size_t k = 0; k < count; k++)
            values[k] = (double)(count - k);
        Median median = median_of(values, count);
        assert_near(median.value, (double)(count + 1) / 2);
        assert_near(median.low, (double)table[i].rank);
        assert_near(median.high, (double)(count + 1 - table[i].rank));
        assert_near(median.level, table[i].level);
    }
    Median one = median_of(values, 1);
    assert_true(one.value == values[0] && isnan(one.low) && isnan(one.high) && isnan(one.level));
    memset(values, 0, sizeof values);
    assert_in_range(median_of(values, COUNT_OF(values)).level * 100, 90, 91);
}

static void fps_is_the_inverse_of_the_frame_time(void **state) {
    (void)state;
    Result result = {0};
    CaseResult *measured = add_case(&result, "a");
    add_rounds(measured, 2, 1, 10, 30);
    assert_near(measured->metrics[METRIC_FRAME].value, 25);
    assert_near(measured->metrics[METRIC_FPS].value, 40);
    assert_near(measured->metrics[METRIC_FPS].low, 25);
    assert_near(measured->metrics[METRIC_FPS].high, 100);
    result_finish(&result);
}

// Of frames of 1 ms, but for so many of 50 ms.
static void add_round_with_hitches(CaseResult *measured, size_t frames, size_t hitches) {
    double *sorted = memory_alloc(frames, sizeof *sorted);
    for (size_t i = 0; i < frames; i++)
        sorted[i] = i < frames - hitches ? 1 : 50;
    Sample sample = sample_of(0.5, 1 + 49.0 * (double)hitches / (double)frames);
    sample.slow_frames = slow_frames_of(sorted, frames, 1);
    result_add_sample(measured, &sample);
    free(sorted);
}

static void hitches_count_even_if_only_one_round_meets_them(void **state) {
    (void)state;
    for (size_t frames = 100; frames <= 64000; frames *= 640) {
        Result result = {0};
        CaseResult *measured = add_case(&result, "a");
        for (int round = 0; round < 5; round++)
            add_round_with_hitches(measured, frames, round == 3 ? frames / 50 : 0);
        assert_near(measured->metrics[METRIC_FPS].value, 1000 / (1 + 49.0 / 250));
        assert_near(measured->metrics[METRIC_FPS_LOW].value, 1000 / (0.4 * 50 + 0.6));
        assert_near(measured->metrics[METRIC_FPS_LOW].low, 20);
        assert_near(measured->metrics[METRIC_FPS_LOW].high, 1000);
        result_finish(&result);
    }
}

// Each run lies off the true 100 by a drift that its rounds share.
static void intervals_hold_their_level_under_drift(void **state) {
    (void)state;
    Random random = {1};
    for (int rounds = 5; rounds <= 20; rounds *= 2) {
        int held[METRIC_COUNT] = {0};
        for (int run = 0; run < 200; run++) {
            Result result = {0};
            CaseResult *measured = add_case(&result, "a");
            double level = 100 + 8 * (random_unit(&random) - 0.5);
            for (int round = 0; round < rounds; round++) {
                Sample sample = sample_of(level + 4 * (random_unit(&random) - 0.5), 0);
                sample.drift[METRIC_CPU] = sample.drift[METRIC_FRAME] = 0.04;
                result_add_sample(measured, &sample);
            }
            for (int id = 0; id < METRIC_COUNT; id++)
                held[id] += measured->metrics[id].low <= 100 && 100 <= measured->metrics[id].high;
            assert_true(metric_spread(&measured->metrics[METRIC_CPU]) < 0.05);
            result_finish(&result);
        }
        assert_in_range(held[METRIC_CPU], 180, 200);
        assert_in_range(held[METRIC_FRAME], 180, 200);
    }
}

static void a_stalled_round_moves_no_quantile(void **state) {
    (void)state;
    Result result = {0};
    CaseResult *measured = add_case(&result, "a");
    static const double rounds[] = {0.151, 1.81, 0.154};
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        Sample sample = sample_of(rounds[round], NAN);
        for (int i = 0; i < FRAME_QUANTILES; i++)
            sample.frame_quantiles_ms[i] = rounds[round] * (0.9 + 0.01 * i);
        sample.sustained.end[METRIC_FRAME] = rounds[round];
        result_add_sample(measured, &sample);
    }
    assert_near(measured->frame_quantiles_ms[0], 0.154 * 0.9);
    assert_near(measured->frame_quantiles_ms[FRAME_QUANTILES / 2], 0.154);
    assert_near(measured->sustained.end[METRIC_FRAME], 0.154);
    assert_true(isnan(measured->sustained.start[METRIC_FRAME]));
    result_finish(&result);
}

static void one_round_without_gpu_time_leaves_none(void **state) {
    (void)state;
    Result result = {0};
    CaseResult *measured = add_case(&result, "a");
    add_rounds(measured, 2, 1, 2, 0);
    Sample sample = sample_of(1, NAN);
    utf8_store(sample.gpu_time_reason, sizeof sample.gpu_time_reason, "zero timestamps");
    result_add_sample(measured, &sample);
    add_rounds(measured, 2, 1, 2, 0);
    assert_true(isnan(measured->metrics[METRIC_GPU].value));
    assert_string_equal(measured->metrics[METRIC_GPU].reason, "zero timestamps");
    assert_near(measured->metrics[METRIC_CPU].value, 1);
    result_finish(&result);
}

static void the_checking_round_gives_the_picture(void **state) {
    (void)state;
    Result result = {0};
    CaseResult *measured = add_case(&result, "a");
    for (int round = 0; round < 3; round++) {
        Sample sample = sample_of(1, 2);
        sample.picture.checked = sample.picture.verified = round == 1;
        sample.traffic.tiler_bytes = round == 1 ? 7 : 5;
        result_add_sample(measured, &sample);
    }
    assert_true(measured->picture.verified);
    assert_near(measured->traffic.tiler_bytes, 7);
    result_finish(&result);
}

static void counts_that_differ_fail_the_case_for_good(void **state) {
    (void)state;
    Result result = {.complete = true};
    CaseResult *measured = add_case(&result, "a");
    add_rounds(measured, 1, 1, 2, 0);
    assert_int_equal(result_exit_code(&result), EXIT_DONE);
    Sample sample = sample_of(1, 2);
    sample.counts[COUNT_DRAW_CALLS] = 899;
    result_add_sample(measured, &sample);
    add_rounds(measured, 1, 1, 2, 0);
    result_add_sample(measured, &(Sample){.status = STATUS_SKIPPED});
    assert_string_equal(measured->reason, "draw_calls differs between rounds: 900, then 899");
    assert_true(isnan(measured->metrics[METRIC_CPU].value));
    assert_int_equal(result_exit_code(&result), EXIT_CASE_FAILED);
    result_finish(&result);
}

static void the_bound_is_what_limits_the_frame(void **state) {
    (void)state;
    static const struct {
        uint32_t in_flight;
        double cpu, gpu, logic, wait, frame, cap;
        Bound bound;
    } table[] = {
        {2, 1, 3, 0, 2, 3, 0, BOUND_GPU},      {2, 3, 1, 0, 0, 3, 0, BOUND_CPU},
        {2, 2, 4, 3, 0, 5, 0, BOUND_LOGIC},    {1, 2, 4, 3, 4, 9, 0, BOUND_GPU},
        {1, 3, NAN, 0, 1, 4, 0, BOUND_CPU},    {2, 3, NAN, 0, 1, 4, 0, BOUND_GPU},
        {2, 3, NAN, 0, 0.01, 3, 0, BOUND_CPU}, {2, 1, 3, 0, 0, 16.7, 60, BOUND_CAP},
        {2, 1, 20, 0, 19, 20, 60, BOUND_GPU},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        CaseResult measured = case_result_empty();
        measured.spec.options = (Options){.frames_in_flight = table[i].in_flight, .logic_ms = table[i].logic};
        measured.metrics[METRIC_CPU].value = table[i].cpu;
        measured.metrics[METRIC_GPU].value = table[i].gpu;
        measured.metrics[METRIC_WAIT].value = table[i].wait;
        measured.metrics[METRIC_FRAME].value = table[i].frame;
        assert_int_equal(result_bound(&(Result){.fps_cap = table[i].cap}, &measured), table[i].bound);
    }
}

static void each_doubt_has_its_warning(void **state) {
    (void)state;
    for (WarningId doubt = 0; doubt < WARNING_KINDS; doubt++) {
        Result result = {.complete = doubt != WARNING_INCOMPLETE, .host.cores = 4};
        result.in_process = doubt == WARNING_IN_PROCESS;
        result.failed_gate = doubt == WARNING_FAILED_GATE;
        result.missing_shards = text_copy(doubt == WARNING_SHARDS ? "2/2" : NULL);
        CaseResult *measured = add_case(&result, "a");
        add_rounds(measured, 5, 1, 2, doubt == WARNING_WIDE ? 0.2 : 0.02);
        measured->device.type = doubt == WARNING_SOFTWARE ? DEVICE_SOFTWARE
                                : doubt == WARNING_STUB   ? DEVICE_STUB
                                                          : DEVICE_DISCRETE;
        measured->device.layer_count = 1 + (doubt == WARNING_LAYERS);
        utf8_store(measured->device.layers[0], sizeof measured->device.layers[0],
                   "VK_LAYER_MESA_device_select");
        measured->spec.options.threads = doubt == WARNING_THREADS ? 5 : 4;
        measured->unsteady_rounds = doubt == WARNING_UNSTEADY ? 3 : 1;
        measured->bad_timestamps = doubt == WARNING_TIMESTAMPS;
        utf8_store(result.host.governor, sizeof result.host.governor,
                   doubt == WARNING_POWERSAVE ? "powersave" : "performance");
        measured->spec.options.method = doubt == WARNING_SHORT_CALLS ? METHOD_GENERATED : METHOD_GPU;
        measured->spec.groups[0].options.method = measured->spec.options.method;
        measured->spec.groups[0].options.instancing = true;
        measured->spec.groups[0].options.pattern =
            doubt == WARNING_NO_ASSETS ? PATTERN_RANDOM : PATTERN_ASSETS;
        measured->spec.groups[0].options.depth_test = doubt != WARNING_CPU_ISSUED;
        measured->counts[COUNT_MATERIAL_BINDS] = 16;
        measured->picture.verified = doubt != WARNING_UNVERIFIED;
        for (WarningId id = 0; id < WARNING_KINDS; id++)
            assert_int_equal(warning_applies(id, &result, measured), id == doubt);
        result_finish(&result);
    }
}

static void variables_name_no_user_or_folder(void **state) {
    (void)state;
    system_set_variable("USER", "someone");
    Result result = {0};
    static const char *const given[] = {
        "VK_LAYER_PATH=/home/someone/",
        "VK_DRIVER_FILES=/home/someone/a/lvp.json:/home/someone/b/lvp.json",
        "VK_TOKEN=secret",
        "PATH=/usr/bin",
        "RADV_DEBUG=old",
        "RADV_DEBUG=someone,someones",
    };
    for (size_t i = 0; i < COUNT_OF(given); i++)
        result_note_variable(&result, given[i]);
    assert_int_equal(arrlenu(result.environment), 3);
    assert_string_equal(result.environment[0], "RADV_DEBUG=*,someones");
    char first[5], second[5];
    int end = 0;
    assert_int_equal(
        sscanf(result.environment[1], "VK_DRIVER_FILES=[%4s]/lvp.json:[%4s]/lvp.json%n", first, second, &end),
        2);
    assert_int_equal(end, strlen(result.environment[1]));
    assert_string_not_equal(first, second);
    assert_string_equal(strchr(result.environment[2], ']'), "]/*/");
    result_finish(&result);
}

static void windows_variables_name_no_user_or_folder(void **state) {
    (void)state;
    Result result = {0};
    result_note_variable(&result, "VK_DRIVER_FILES=C:\\Users\\Jo\\a\\icd.json;d:/Jo/b\\icd.json");
    int end = 0;
    sscanf(result.environment[0], "VK_DRIVER_FILES=[%*4s]/icd.json;[%*4s]/icd.json%n", &end);
    assert_int_equal(end, strlen(result.environment[0]));
    result_finish(&result);
}

static void reasons_name_no_user_or_folder(void **state) {
    (void)state;
    system_set_variable("USER", "some one");
    static const char *const reasons[][2] = {
        {"cannot open \"/home/some one/x.log\" or /opt/a:/opt/b/c/", "cannot open \"x.log\" or a:c/"},
        {"path=/home/some one", "path=*"},
        {"cannot load C:\\Users\\Jo O'Neil\\My Driver\\icd.dll: no", "cannot load icd.dll: no"},
        {"in \\\\server\\jo\\a.json;d:/jo/b.json", "in a.json;b.json"},
        {"c:\\users\\some one", "*"},
        {"C:\\d\\x.dll failed for read/write", "x.dll failed for read/write"},
        {"no //server/jo/x.dll", "no x.dll"},
        {"1 / 2 and/or some one (https://a.test/b/c)", "1 / 2 and/or some one (https://a.test/b/c)"},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        CaseResult measured = case_result_empty();
        case_result_end(&measured, STATUS_FAILED, reasons[i][0]);
        assert_string_equal(measured.reason, reasons[i][1]);
        case_result_finish(&measured);
    }
}

static void base64_matches_its_rfc(void **state) {
    (void)state;
    static const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    Blob blob;
    for (size_t size = 0; size < COUNT_OF(encoded); size++) {
        char *text = base64_encode((Blob){"foobar", size});
        assert_string_equal(text, encoded[size]);
        assert_true(base64_decode(text, &blob));
        assert_int_equal(blob.size, size);
        assert_memory_equal(blob.bytes, "foobar", size);
        free(blob.bytes);
        free(text);
    }
    assert_false(base64_decode("Zm9", &blob) || base64_decode("Z===", &blob) ||
                 base64_decode("Zm9\"", &blob));
}

static void vary_options(Random *random, Options *options, bool only_per_group) {
    static const char *const values[] = {"on",   "off",  "2", "64", "0.3", "0.1234567890123",
                                         "8-90", "33x7", "1m"};
    Error error;
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        const char *value = option->choices ? option->choices[random_below(random, 2)]
                                            : values[random_below(random, COUNT_OF(values))];
        if (option->per_group || !only_per_group)
            option_set(option, options, value, &error);
    }
}

static void vary_spec(Random *random, CaseResult *measured) {
    Case *spec = &measured->spec;
    vary_options(random, &spec->options, false);
    spec->group_count = 1 + random_below(random, 3);
    spec->groups = memory_resize(spec->groups, spec->group_count, sizeof *spec->groups);
    for (uint32_t i = 0; i < spec->group_count; i++) {
        spec->groups[i] =
            (Group){.name = {spec->group_count > 1 ? (char)('a' + i) : 0}, .options = spec->options};
        if (random_below(random, 2))
            vary_options(random, &spec->groups[i].options, true);
    }
    spec->scene = text_copy("場面 \"\\\n");
    spec->rule = random_below(random, 2) ? text_copy("a rule") : NULL;
    measured->list_digest = random_below(random, 2) ? random_next(random) : 0;
}

static Sample random_sample(Random *random, uint64_t hash) {
    Sample sample = sample_of(1, 1);
    for (int id = 0; id < METRIC_COUNT; id++) {
        sample.metrics[id] = random_below(random, 20) ? pow(10, random_unit(random) * 9 - 4) : NAN;
        sample.p99[id] = sample.sustained.start[id] = sample.sustained.end[id] = 2 * sample.metrics[id];
    }
    sample.status = random_below(random, 12) ? STATUS_OK : 1 + random_below(random, 2);
    sample.reason = (Error){"a reason"};
    sample.counts[COUNT_TRIANGLES] = 16000000ULL * 1999999;
    sample.picture = (Picture){true, true, false, hash, random_unit(random), NAN};
    sample.traffic = (Traffic){123456789, 5e9};
    sample.blobs[BLOB_THUMBNAIL] = (Blob){memory_copy("\xff\xd8\xff\0\1", 5, 1), 5};
    return sample;
}

static void assert_same_case(const CaseResult *read, const CaseResult *written) {
    assert_true(case_digest(&read->spec) == case_digest(&written->spec));
    assert_true(case_result_same_workload(read, written) && device_same(&read->device, &written->device));
    assert_true(read->status == written->status && read->picture.hash == written->picture.hash);
    assert_memory_equal(read->counts, written->counts, sizeof read->counts);
    assert_memory_equal(read->blobs[BLOB_THUMBNAIL].bytes, written->blobs[BLOB_THUMBNAIL].bytes, 5);
    for (int id = 0; id < METRIC_COUNT; id++) {
        assert_int_equal(!isnan(read->metrics[id].value), !isnan(written->metrics[id].value));
        if (isnan(written->metrics[id].value))
            continue;
        assert_near(read->metrics[id].value, written->metrics[id].value);
        assert_near(arrlast(read->metrics[id].rounds), arrlast(written->metrics[id].rounds));
    }
}

static char *printed(const Result *result) {
    cJSON *json = result_to_json(result);
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    return text;
}

static void results_survive_write_and_read(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Random random = {seed};
        Result written, read;
        start_result(&written);
        for (char name[] = "a"; *name < 'd'; ++*name) {
            CaseResult *measured = add_case(&written, name);
            vary_spec(&random, measured);
            for (uint32_t round = 1 + random_below(&random, 4); round--;) {
                Sample sample = random_sample(&random, random_mix(seed));
                result_add_sample(measured, &sample);
            }
        }
        char *first = printed(&written);
        cJSON *json = cJSON_Parse(first);
        Error error;
        if (!result_from_json(json, &read, &error))
            fail_msg("%s", error.text);
        char *second = printed(&read);
        assert_string_equal(first, second);
        for (size_t i = 0; i < arrlenu(written.cases); i++)
            assert_same_case(&read.cases[i], &written.cases[i]);
        cJSON_Delete(json);
        free(first);
        free(second);
        result_finish(&written);
        result_finish(&read);
    }
}

// Each round takes so many million cycles, at its own clock rate.
static void add_clocked_case(Result *result, uint32_t threads, double megacycles, const double ghz[3]) {
    CaseResult *measured = add_case(result, "a");
    measured->spec.options.threads = threads;
    for (int round = 0; round < 3; round++) {
        Sample sample = sample_of(megacycles / ghz[round], 5);
        sample.options = measured->spec.options;
        sample.clock_ghz = ghz[round];
        result_add_sample(measured, &sample);
    }
}

static void cpu_times_are_scaled_to_the_mean_clock_of_their_thread_count(void **state) {
    (void)state;
    Result result = {0};
    add_clocked_case(&result, 1, 4, (double[]){1, 1, 2});
    add_clocked_case(&result, 1, 6, (double[]){2, 4, 4});
    add_clocked_case(&result, 8, 4, (double[]){1, 1, 1});
    add_rounds(add_case(&result, "no clock"), 3, 7, 5, 1);
    common_clock_apply(result.cases, arrlenu(result.cases));
    const double expected_ms[] = {2, 3, 4, 8};
    for (size_t i = 0; i < COUNT_OF(expected_ms); i++)
        assert_near(result.cases[i].metrics[METRIC_CPU].value, expected_ms[i]);
    const Metric *scaled = &result.cases[0].metrics[METRIC_CPU],
                 *steady = &result.cases[2].metrics[METRIC_CPU];
    assert_near(result.cases[0].clock_ghz, 2);
    assert_near(scaled->rounds[0], scaled->rounds[2]);
    assert_near(result.cases[0].metrics[METRIC_GPU].value, 5);
    // The rounds agree now, but another run may meet another clock.
    assert_true(scaled->low < 1 && scaled->high > 4);
    assert_near(steady->high, steady->low);
    result_finish(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_match_the_binomial_tables),
        cmocka_unit_test(fps_is_the_inverse_of_the_frame_time),
        cmocka_unit_test(hitches_count_even_if_only_one_round_meets_them),
        cmocka_unit_test(intervals_hold_their_level_under_drift),
        cmocka_unit_test(cpu_times_are_scaled_to_the_mean_clock_of_their_thread_count),
        cmocka_unit_test(a_stalled_round_moves_no_quantile),
        cmocka_unit_test(one_round_without_gpu_time_leaves_none),
        cmocka_unit_test(the_checking_round_gives_the_picture),
        cmocka_unit_test(counts_that_differ_fail_the_case_for_good),
        cmocka_unit_test(the_bound_is_what_limits_the_frame),
        cmocka_unit_test(each_doubt_has_its_warning),
        cmocka_unit_test(variables_name_no_user_or_folder),
        cmocka_unit_test(windows_variables_name_no_user_or_folder),
        cmocka_unit_test(reasons_name_no_user_or_folder),
        cmocka_unit_test(base64_matches_its_rfc),
        cmocka_unit_test(results_survive_write_and_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
