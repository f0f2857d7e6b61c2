// The stopping rules of `ab`, on simulated rounds and a simulated clock.
#include "results.h"

#include "analysis/sequential.h"
#include "base/random.h"

typedef struct {
    double slowdown; // Of the new side's recording.
    double noise;    // Scales every disturbance.
    double round_s, threshold;
    uint32_t fixed_rounds;
    uint32_t slows_after; // From this round on, if any, a round takes five times as long.
} Machine;

typedef struct {
    Verdict verdict;
    uint32_t rounds;
} Ending;

static const MetricId TIMES[] = {METRIC_RECORD, METRIC_CPU, METRIC_GPU, METRIC_FRAME};

// The machine drifts, and now and then stalls a process; the side that runs second always pays 5% more.
static void add_round(Result sides[SIDE_COUNT], Machine machine, Random *random, double *pace) {
    uint32_t first = random_below(random, SIDE_COUNT);
    for (uint32_t turn = 0; turn < SIDE_COUNT; turn++) {
        uint32_t side = first ^ turn;
        *pace *= exp(0.1 * machine.noise * (random_unit(random) - 0.5));
        for (const MetricId *id = TIMES; id < TIMES + COUNT_OF(TIMES); id++) {
            double disturbance = 0.05 * turn + 0.1 * random_unit(random) + (random_below(random, 12) ? 0 : 1);
            Metric *metric = &sides[side].cases->metrics[*id];
            metric->value = *pace * (1 + machine.noise * disturbance) *
                            (side == SIDE_NEW && *id == METRIC_RECORD ? machine.slowdown : 1);
            arrput(metric->rounds, metric->value);
        }
    }
}

static Ending run_gate(Machine machine, Random *random) {
    Result sides[SIDE_COUNT] = {{.complete = true}, {.complete = true}};
    add_case(&sides[SIDE_BASE], "a");
    add_case(&sides[SIDE_NEW], "a");
    Comparison comparison = {.sides = sides, .paired = true, .threshold = machine.threshold};
    comparison_match(&comparison);
    SequentialTest test = sequential_start(&comparison, machine.fixed_rounds);
    for (double pace = 1, elapsed_s = 0; arrlenu(test.open_cases);) {
        add_round(sides, machine, random, &pace);
        elapsed_s += machine.round_s * (machine.slows_after && test.rounds >= machine.slows_after ? 5 : 1);
        sequential_add_round(&test, elapsed_s);
    }
    Ending ending = {comparison_verdict(&comparison), test.rounds};
    sequential_finish(&test);
    comparison_finish(&comparison);
    result_finish(&sides[SIDE_BASE]);
    result_finish(&sides[SIDE_NEW]);
    return ending;
}

static int count_alarms(int runs, Machine machine) {
    Random random = {1};
    int alarms = 0;
    for (int run = 0; run < runs; run++)
        alarms += run_gate(machine, &random).verdict == VERDICT_REGRESSION;
    return alarms;
}

static void planned_looks_hold_the_error_rate(void **state) {
    (void)state;
    // Without a threshold to hide behind.
    assert_in_range(count_alarms(1000, (Machine){1, 1, 0.1, 0, 0, 0}), 0, 10);
    assert_in_range(count_alarms(100, (Machine){1.10, 1, 0.1, 0.05, 0, 0}), 95, 100);
}

static void assert_ends(Machine machine, Verdict verdict, uint32_t rounds) {
    Ending ending = run_gate(machine, &(Random){2});
    assert_int_equal(ending.verdict, verdict);
    assert_int_equal(ending.rounds, rounds);
}

static void a_clear_answer_ends_at_the_first_look(void **state) {
    (void)state;
    assert_ends((Machine){1, 0.01, 1, 0.05, 0, 0}, VERDICT_SAME, 12);
    assert_ends((Machine){2, 0.01, 1, 0.05, 0, 0}, VERDICT_REGRESSION, 12);
}

static void time_ends_an_open_case_unless_it_looks_slower(void **state) {
    (void)state;
    // Too noisy for so small a threshold. The interim tests come after 12, 18 and 30 rounds.
    const double slow_s = PATIENCE_S / 17, usual_s = PATIENCE_S / 29;
    assert_ends((Machine){1, 1, slow_s, 0.1, 0, 0}, VERDICT_INCONCLUSIVE, 12);
    assert_ends((Machine){1, 2, usual_s, 0.1, 0, 0}, VERDICT_INCONCLUSIVE, 18);
    Ending slower = run_gate((Machine){1.15, 2, slow_s, 0.05, 0, 0}, &(Random){2});
    assert_int_equal(slower.verdict, VERDICT_REGRESSION);
    assert_in_range(slower.rounds, 18, 30);
}

static void a_machine_that_slows_down_does_not_prolong_the_run(void **state) {
    (void)state;
    assert_ends((Machine){1, 2, 1, 0.1, 0, 0}, VERDICT_INCONCLUSIVE, 30);
    assert_ends((Machine){1, 2, 1, 0.1, 0, 19}, VERDICT_INCONCLUSIVE, 21);
}

static void fixed_rounds_ignore_the_clock(void **state) {
    (void)state;
    assert_ends((Machine){1, 0.01, 1000, 0.05, 20, 0}, VERDICT_SAME, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planned_looks_hold_the_error_rate),
        cmocka_unit_test(a_clear_answer_ends_at_the_first_look),
        cmocka_unit_test(time_ends_an_open_case_unless_it_looks_slower),
        cmocka_unit_test(a_machine_that_slows_down_does_not_prolong_the_run),
        cmocka_unit_test(fixed_rounds_ignore_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
