#include "analysis/diagnosis.h"

#include "analysis/experiments.h"
#include "analysis/remedies.h"
#include "options/draw_list.h"
#include "results.h"

// The times are in the order of Experiment: whole, resolution, geometry, textures, transparent, state,
// merged, calls, draws. A CPU time of 0 stands for that of the whole, and a GPU time of 0 for a skipped
// experiment.
typedef struct {
    double cpu[EXPERIMENT_COUNT], gpu[EXPERIMENT_COUNT];
    double logic_ms;
    double cpu_noise, gpu_noise; // If either is given, two more rounds lie this share below and above.
    bool in_turn, no_timestamps, lod, quads;
} Figures;

static void add_round(CaseResult *measured, const Figures *figures, Experiment id, int side) {
    double cpu = figures->cpu[figures->cpu[id] > 0 ? id : 0] * (1 + side * figures->cpu_noise);
    double gpu = figures->gpu[id] * (1 + side * figures->gpu_noise);
    double busy = cpu + figures->logic_ms, frame = figures->in_turn ? busy + gpu : fmax(busy, gpu);
    Sample sample = sample_of(cpu, figures->no_timestamps ? NAN : gpu);
    sample.status = gpu > 0 ? STATUS_OK : STATUS_SKIPPED;
    sample.metrics[METRIC_FRAME] = frame;
    sample.metrics[METRIC_WAIT] = frame - busy;
    result_add_sample(measured, &sample);
}

static bool diagnose(Figures figures, Diagnosis *diagnosis) {
    Result result;
    start_result(&result);
    int reach = figures.cpu_noise + figures.gpu_noise > 0;
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        CaseResult *measured = add_case(&result, "experiment");
        for (int side = -reach; side <= reach; side++)
            add_round(measured, &figures, id, side);
        measured->spec.options.logic_ms = figures.logic_ms;
        measured->spec.options.frames_in_flight = figures.in_turn ? 1 : 2;
        measured->spec.groups->options.lod = figures.lod;
    }
    Findings findings;
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++)
        findings.of[id] = &result.cases[id];
    if (figures.quads)
        findings.of[EXPERIMENT_GEOMETRY] = findings.of[EXPERIMENT_WHOLE];
    bool made = diagnosis_make(result.cases, &findings, diagnosis);
    result_finish(&result);
    return made;
}

static Diagnosis expect_limit(Figures figures, Cause limit) {
    Diagnosis diagnosis;
    assert_true(diagnose(figures, &diagnosis));
    assert_string_equal(cause_table[diagnosis.limit].name, cause_table[limit].name);
    return diagnosis;
}

static const Figures STREET = {.cpu = {0.25, 0.3, 0.22, 0.27, 0.26, 0.085, 0.045, 0.21, 0.068},
                               .gpu = {4.04, 2.98, 1.24, 4.02, 3.73, 3.95, 4.17, 0.092, 0.08}};
static const Figures STATE = {.cpu = {1.09, 1.08, 0, 1.05, 0, 0.2, 0.078, 1.19, 0.19},
                              .gpu = {0.47, 0.47, 0.47, 0.47, 0.47, 0.053, 0.022, 0.47, 0.044}};

// Within the noise of a GPU server.
static void expect_clear_limit(Figures figures, Cause limit) {
    figures.cpu_noise = 0.1;
    figures.gpu_noise = 0.003;
    Diagnosis diagnosis = expect_limit(figures, limit);
    assert_true(diagnosis.limit_is_clear && diagnosis.share_low[limit] > 0.5);
}

static void each_limit_is_named(void **state) {
    (void)state;
    expect_clear_limit(STREET, CAUSE_VERTICES);
    expect_clear_limit(STATE, CAUSE_STATE);
    expect_clear_limit((Figures){.cpu = {0.82}, .gpu = {0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.065, 0.2, 0.2}},
                       CAUSE_DRAWS);
    expect_clear_limit((Figures){.cpu = {0.3}, .gpu = {14.7, 0.29, 14.6, 14.7, 1.4, 14.7, 13.1, 0.28, 0.28}},
                       CAUSE_FILL);
    expect_clear_limit((Figures){.cpu = {0.02}, .gpu = {0.89, 0.02, 0.89, 0.33, 0.89, 0.89, 0.8, 0.01, 0.01}},
                       CAUSE_BANDWIDTH);
    Figures thinking = STREET;
    thinking.logic_ms = 5;
    expect_clear_limit(thinking, CAUSE_LOGIC);
}

static void a_saving_within_the_noise_is_not_credited(void **state) {
    (void)state;
    Figures figures = {.cpu = {0.1}, .gpu = {10, 0.3, 10, 7, 10, 10, 10, 0.1, 0.1}, .gpu_noise = 0.01};
    assert_true(expect_limit(figures, CAUSE_FILL).share_low[CAUSE_BANDWIDTH] > 0.25);
    figures.gpu_noise = 0.2;
    Diagnosis noisy = expect_limit(figures, CAUSE_FILL);
    assert_near(noisy.share[CAUSE_BANDWIDTH], 0);
    assert_true(noisy.share_high[CAUSE_BANDWIDTH] > 0.3);
}

static void a_limit_is_clear_only_if_it_leads_by_more_than_the_noise(void **state) {
    (void)state;
    // Fill 60%, bandwidth 40%.
    Figures figures = {.cpu = {0.1}, .gpu = {10, 0.1, 10, 6, 10, 10, 10, 0.1, 0.1}};
    Diagnosis one_round = expect_limit(figures, CAUSE_FILL);
    assert_true(!one_round.limit_is_clear && isnan(one_round.share_low[CAUSE_FILL]));
    figures.gpu_noise = 0.003;
    assert_true(expect_limit(figures, CAUSE_FILL).limit_is_clear);
    figures.gpu_noise = 0.15;
    Diagnosis noisy = expect_limit(figures, CAUSE_FILL);
    assert_true(!noisy.limit_is_clear && noisy.rival[CAUSE_BANDWIDTH] && !noisy.rival[CAUSE_DRAWS]);
    figures.gpu_noise = 0.003;
    figures.gpu[EXPERIMENT_TEXTURES] = 5.2;
    assert_true(expect_limit(figures, CAUSE_FILL).rival[CAUSE_BANDWIDTH]);
}

static void what_only_state_changes_explain_goes_to_them(void **state) {
    (void)state;
    // Two runs of one frame on a busy software device.
    const Figures runs[] = {
        {.cpu = {0.05}, .gpu = {3.01, 2.58, 3.01, 3.05, 3.01, 0.211, 0.236, 1.3, 0.139}, .quads = true},
        {.cpu = {0.05}, .gpu = {2.73, 2.91, 2.73, 1.82, 2.73, 0.292, 0.172, 0.584, 0.139}, .quads = true},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        assert_near(expect_limit(runs[i], CAUSE_STATE).share[CAUSE_VERTICES], 0);
}

static void the_parts_add_up_to_the_times(void **state) {
    (void)state;
    // Vertices 4, fill 2, bandwidth 1, state 2 and draws 1, one after another.
    Figures figures = {
        .cpu = {2, 0, 0, 0, 0, 0.5, 0, 0, 0.5}, .gpu = {10, 7, 6, 9, 10, 8, 7.25, 3, 1}, .in_turn = true};
    Diagnosis diagnosis = expect_limit(figures, CAUSE_VERTICES);
    const double gpu[CAUSE_COUNT] = {2, 1, 4, 2, 1}, cpu[CAUSE_COUNT] = {1.5, 0.5};
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        assert_near(diagnosis.gpu_ms[cause], gpu[cause]);
        assert_near(diagnosis.cpu_ms[cause], cpu[cause]);
        assert_near(diagnosis.share[cause], (cpu[cause] + gpu[cause]) / 12);
    }
    assert_int_equal(diagnosis.runner_up, CAUSE_STATE);
    assert_int_equal(diagnosis.cpu_limit, CAUSE_STATE);

    // Side by side, the CPU's part is hidden.
    figures.in_turn = false;
    diagnosis = expect_limit(figures, CAUSE_VERTICES);
    assert_near(diagnosis.share[CAUSE_STATE], 0.2);
    assert_int_equal(diagnosis.runner_up, CAUSE_COUNT);
}

static void descriptor_writes_and_transfers_are_causes_of_their_own(void **state) {
    (void)state;
    Figures figures = {.cpu = {10, 0, 0, 0, 0, 3, 0, 0, 3, 5, 8},
                       .gpu = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0.75}};
    Diagnosis diagnosis = expect_limit(figures, CAUSE_DESCRIPTORS);
    assert_near(diagnosis.cpu_ms[CAUSE_DESCRIPTORS], 5);
    assert_near(diagnosis.cpu_ms[CAUSE_STATE], 2);
    assert_near(diagnosis.cpu_ms[CAUSE_TRANSFERS], 2);
    assert_near(diagnosis.cpu_ms[CAUSE_DRAWS], 1);
    assert_true(diagnosis.cpu_limit == CAUSE_DESCRIPTORS && diagnosis.gpu_ms[CAUSE_TRANSFERS] > 0.25);
}

static void work_that_hides_behind_other_work_is_not_the_limit(void **state) {
    (void)state;
    // Vertices take 4 ms; beside them run 2.5 ms of pixels, of binds, or of draws.
    expect_limit((Figures){.cpu = {0.1}, .gpu = {4, 4, 2.5, 4, 4, 4, 4, 0.1, 0.1}}, CAUSE_VERTICES);
    expect_limit((Figures){.cpu = {0.1}, .gpu = {4, 4, 2.5, 4, 4, 4, 4, 2.5, 0.1}}, CAUSE_VERTICES);
    expect_limit((Figures){.cpu = {0.1}, .gpu = {4, 4, 2.5, 4, 4, 4, 4, 2.5, 2.5}}, CAUSE_VERTICES);
}

static void side_effects_of_experiments_are_not_blamed(void **state) {
    (void)state;
    // The one texture that is left without state changes fits in the cache.
    Figures cached = {.cpu = {0.1}, .gpu = {10, 0.3, 10, 3, 10, 2.9, 2.9, 0.1, 0.1}};
    assert_near(expect_limit(cached, CAUSE_BANDWIDTH).share[CAUSE_STATE], 0);
    // The small picture has coarser meshes.
    Figures coarse = {.cpu = {0.1}, .gpu = {10, 1, 3, 10, 10, 10, 10, 0.1, 0.1}, .lod = true};
    expect_limit(coarse, CAUSE_VERTICES);
}

static void a_device_without_timestamps_gets_a_limit_but_no_split(void **state) {
    (void)state;
    for (int in_turn = 0; in_turn < 2; in_turn++) {
        Figures street = STREET, binds = STATE;
        street.no_timestamps = binds.no_timestamps = true;
        street.in_turn = binds.in_turn = in_turn;
        assert_true(isnan(expect_limit(street, CAUSE_VERTICES).gpu_ms[CAUSE_VERTICES]));
        expect_limit(binds, CAUSE_STATE);
    }
}

static void a_missing_experiment_gives_no_guess(void **state) {
    (void)state;
    Figures figures = STREET;
    figures.gpu[EXPERIMENT_MERGED] = 0;
    expect_limit(figures, CAUSE_VERTICES);
    figures.gpu[EXPERIMENT_GEOMETRY] = 0;
    Diagnosis diagnosis;
    assert_false(diagnose(figures, &diagnosis));
}

static void a_gain_within_the_noise_is_not_advice(void **state) {
    (void)state;
    Result result;
    start_result(&result);
    add_rounds(add_case(&result, "base"), 5, 9, 1, 0.5);
    add_rounds(add_case(&result, "clear"), 5, 7.8, 1, 0.1);
    add_rounds(add_case(&result, "noisy"), 5, 1, 1, 2.5);
    add_rounds(add_case(&result, "one round"), 1, 1, 1, 0);
    result_add_sample(add_case(&result, "skipped"), &(Sample){.status = STATUS_SKIPPED});
    Gain gains[5];
    for (size_t i = 0; i < COUNT_OF(gains); i++)
        gains[i] = gain_of(&result.cases[i], result.cases, METRIC_FRAME);
    assert_true(gains[1].is_advice);
    assert_near(gains[1].value, 0.2);
    assert_near(gains[1].low, 1 - 8.2 / 9);
    assert_near(gains[1].high, 1 - 7.8 / 11);
    assert_near(gains[2].value, 0.4);
    assert_false(gains[2].is_advice || gains[3].is_advice || gains[4].is_advice);
    assert_true(gain_outranks(gains[1], gains[2]) && gain_outranks(gains[2], gains[0]));
    assert_true(gain_outranks(gains[0], gains[4]) && !gain_outranks(gains[4], gains[0]));
    result_finish(&result);
}

static Case plain_case(void) {
    Group group = {.options = options_default()};
    return case_copy(&(Case){.name = "plain", .options = group.options, .groups = &group, .group_count = 1});
}

static void set(Case *spec, const char *name, const char *value) {
    Error error;
    assert_true(case_set(spec, name, value, &error));
}

static const Case *case_of(const Experiments *experiments, Experiment id) {
    return &experiments->cases[experiments->index[id]];
}

static void experiments_hold_auto_and_skip_what_changes_nothing(void **state) {
    (void)state;
    Case spec = plain_case();
    set(&spec, "draws", "9000");
    Experiments experiments;
    experiments_init(&experiments, &spec);
    const Options *merged = &case_of(&experiments, EXPERIMENT_MERGED)->groups->options;
    assert_int_equal(merged->draws, 2250);
    assert_near(merged->coverage, 4 * 0.0008);
    // 50 vertices are 96 triangles, and 194 are 384.
    assert_int_equal(merged->vertices.low, 194);
    assert_int_equal(case_of(&experiments, EXPERIMENT_RESOLUTION)->groups->options.size.width, 240);
    assert_false(experiments_is_distinct(&experiments, EXPERIMENT_STATE));
    assert_false(experiments_is_distinct(&experiments, EXPERIMENT_TRANSPARENT));
    assert_ptr_equal(case_of(&experiments, EXPERIMENT_DRAWS), case_of(&experiments, EXPERIMENT_CALLS));
    experiments_finish(&experiments);
    case_finish(&spec);
}

static void a_list_is_cut_in_a_copy_and_keeps_its_passes(void **state) {
    (void)state;
    ListedDraw draws[8];
    for (uint16_t i = 0; i < 8; i++)
        draws[i] =
            (ListedDraw){.instances = 2, .shader = i, .material = i, .pass = (uint16_t)((i > 4) + (i > 5))};
    DrawList list = {draws, (uint32_t[]){100}, .draw_count = 8, .mesh_count = 1};
    Case spec = plain_case();
    spec.list = &list;
    draw_list_describe(&list, &spec.options);
    spec.groups->options = spec.options;
    Experiments experiments;
    experiments_init(&experiments, &spec);
    const DrawList *stateless = case_of(&experiments, EXPERIMENT_STATE)->list;
    assert_true(stateless->draw_count == 8 && stateless->draws[7].pass == 2 &&
                stateless->draws[7].shader == 0);
    // Its pixels and vertices are stand-ins, so no experiment is about them.
    assert_int_equal(arrlenu(experiments.cases), 2);
    assert_true(list.mesh_triangles[0] == 100 && draws[7].shader == 7);
    experiments_finish(&experiments);
    case_finish(&spec);
}

static void expect_remedies(const Case *spec, Cause limit, uint32_t cores, const char *expected) {
    DeviceInfo device = TEST_DEVICE;
    utf8_store(device.lacks, sizeof device.lacks,
               "descriptors=push: no\ndescriptors=heap: no\nprograms=objects: no\nvertex_path=mesh: no\n");
    Remedies chosen = remedies_choose(spec, &(Diagnosis){.limit = limit}, &device, cores);
    char all[1024] = "";
    for (size_t i = 1; i < arrlenu(chosen.remedies); i++)
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s;", chosen.remedies[i].flags);
    assert_string_equal(all, expected);
    remedies_finish(&chosen);
}

static void remedies_follow_the_limit_and_change_something(void **state) {
    (void)state;
    Case spec = plain_case();
    expect_remedies(&spec, CAUSE_LOGIC, 8, "--sort=on;--instancing=on;--threads=all;--method=gpu;");
    set(&spec, "sort", "on");
    set(&spec, "constants", "map");
    expect_remedies(
        &spec, CAUSE_VERTICES, 1,
        "--instancing=on --constants=auto;--method=gpu --constants=auto;--vertex-path=pulled;--lod=on;");
    expect_remedies(
        &spec, CAUSE_STATE, 1,
        "--instancing=on --constants=auto;--method=gpu --constants=auto;--constants=ring;--bindless=on;"
        "--descriptors=buffer --constants=auto;--dynamic-state=on;--method=generated --bindless=on "
        "--constants=auto;");
    case_finish(&spec);
}

static void nothing_that_the_frame_does_is_advised(void **state) {
    (void)state;
    Case spec = plain_case();
    assert_string_equal(remedies_advice(&spec, CAUSE_BANDWIDTH).text,
                        "compress the textures or use smaller textures");
    set(&spec, "mipmaps", "off");
    set(&spec, "texture_format", "bc1");
    assert_string_equal(remedies_advice(&spec, CAUSE_BANDWIDTH).text, "use mipmaps or use smaller textures");
    set(&spec, "visible", "0.5");
    assert_string_equal(remedies_advice(&spec, CAUSE_DRAWS).text,
                        "use instancing, cull or make fewer, larger objects");
    set(&spec, "sort", "on");
    assert_string_equal(remedies_advice(&spec, CAUSE_STATE).text, "use fewer shaders and materials");
    expect_remedies(
        &spec, CAUSE_STATE, 8,
        "--instancing=on;--threads=all;--method=gpu;--cull=on;--instancing=on --threads=all;--bindless=on;"
        "--descriptors=buffer;--dynamic-state=on;--method=generated --bindless=on;");
    set(&spec, "sort", "off");
    set(&spec, "method", "gpu");
    assert_string_equal(remedies_advice(&spec, CAUSE_DRAWS).text, "make fewer, larger objects");
    expect_remedies(&spec, CAUSE_DRAWS, 8, "--threads=all;--method=generated --bindless=on;");
    set(&spec, "prewarm", "off");
    expect_remedies(&spec, CAUSE_DRAWS, 8, "--threads=all;");
    case_finish(&spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(a_saving_within_the_noise_is_not_credited),
        cmocka_unit_test(a_limit_is_clear_only_if_it_leads_by_more_than_the_noise),
        cmocka_unit_test(what_only_state_changes_explain_goes_to_them),
        cmocka_unit_test(nothing_that_the_frame_does_is_advised),
        cmocka_unit_test(the_parts_add_up_to_the_times),
        cmocka_unit_test(descriptor_writes_and_transfers_are_causes_of_their_own),
        cmocka_unit_test(work_that_hides_behind_other_work_is_not_the_limit),
        cmocka_unit_test(side_effects_of_experiments_are_not_blamed),
        cmocka_unit_test(a_device_without_timestamps_gets_a_limit_but_no_split),
        cmocka_unit_test(a_missing_experiment_gives_no_guess),
        cmocka_unit_test(a_gain_within_the_noise_is_not_advice),
        cmocka_unit_test(experiments_hold_auto_and_skip_what_changes_nothing),
        cmocka_unit_test(a_list_is_cut_in_a_copy_and_keeps_its_passes),
        cmocka_unit_test(remedies_follow_the_limit_and_change_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
