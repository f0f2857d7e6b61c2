#include "analysis/capacity.h"

#include "analysis/prices.h"
#include "base/random.h"
#include "results.h"

static const CapacityGoal GOAL = {16.6, 1, LIMIT_OBJECTS};

typedef struct {
    double fixed_ms, ms_per_object;
    double floor_ms;       // Work on the other processor, behind which the objects hide.
    uint32_t most_objects; // That the device takes; 0 for any.
    double noise;          // Of a rough measurement.
} Machine;

typedef struct {
    uint32_t objects;
    size_t rough_steps, confirmations;
    double slowest_ms;
} Found;

static double true_ms(Machine machine, uint32_t objects) {
    if (machine.most_objects && objects > machine.most_objects)
        return INFINITY;
    return fmax(machine.fixed_ms + machine.ms_per_object * objects, machine.floor_ms);
}

static Found search(Machine machine, uint32_t first, uint64_t seed) {
    CapacityPoint points[CAPACITY_MOST_ROUGH_STEPS + CAPACITY_MOST_CONFIRMATIONS];
    Random random = {seed};
    CapacityStep step = {first, false};
    Found found = {0};
    size_t count = 0;
    for (; !step.settled && count < CAPACITY_MOST_ROUGH_STEPS; found.rough_steps++) {
        double ms = true_ms(machine, step.objects) * (1 + machine.noise * (2 * random_unit(&random) - 1));
        found.slowest_ms = fmax(found.slowest_ms, ms);
        points[count++] = (CapacityPoint){step.objects, ms, true};
        step = capacity_next(GOAL, points, count);
    }
    do {
        double ms = true_ms(machine, step.objects);
        if (!found.objects || capacity_is_better(GOAL.budget_ms, ms, true_ms(machine, found.objects)))
            found.objects = step.objects;
        points[count++] = (CapacityPoint){step.objects, ms, false};
        step = capacity_next(GOAL, points, count);
    } while (++found.confirmations < CAPACITY_MOST_CONFIRMATIONS && !step.settled);
    return found;
}

static void a_straight_line_takes_few_steps(void **state) {
    (void)state;
    Found found = search((Machine){.fixed_ms = 0.1, .ms_per_object = 0.005}, 900, 1);
    assert_in_range(found.objects, 3299, 3301);
    assert_int_equal(found.rough_steps, 2);
    assert_int_equal(found.confirmations, 1);

    found = search((Machine){.fixed_ms = 0.02, .ms_per_object = 42e-6}, 900, 1);
    assert_in_range(found.objects, 394700, 394800);
    assert_in_range(found.rough_steps, 3, 4);
    assert_true(found.slowest_ms < 17);

    assert_in_range(search((Machine){.fixed_ms = 1, .ms_per_object = 0.15}, 900, 1).objects, 103, 104);
}

static void a_fixed_cost_near_the_budget_hides_no_room(void **state) {
    (void)state;
    assert_in_range(search((Machine){.fixed_ms = 16.3, .ms_per_object = 42e-6}, 900, 1).objects, 7100, 7200);
    Machine bent = {.ms_per_object = 0.001, .floor_ms = 15};
    assert_true(capacity_is_met(16.6, true_ms(bent, search(bent, 900, 1).objects)));
    assert_in_range(search((Machine){.fixed_ms = 10, .ms_per_object = 0.1}, 1, 1).objects, 65, 67);
}

static void the_ends_of_the_range_end_the_search(void **state) {
    (void)state;
    assert_int_equal(search((Machine){.fixed_ms = 20, .ms_per_object = 1e-5}, 900, 1).objects, 1);
    assert_int_equal(search((Machine){.ms_per_object = 1e-7}, 900, 1).objects, LIMIT_OBJECTS);
    assert_in_range(search((Machine){.ms_per_object = 1e-5, .most_objects = 200000}, 900, 1).objects, 170000,
                    200000);
}

static void between_two_counts_the_one_that_fits_wins(void **state) {
    (void)state;
    assert_int_equal(search((Machine){.ms_per_object = 10}, 900, 1).objects, 1);
    assert_int_equal(search((Machine){.ms_per_object = 4.7}, 900, 1).objects, 3);
}

static void noisy_rough_steps_do_not_spoil_the_answer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        Random random = {~seed};
        Machine machine = {.fixed_ms = 4 * random_unit(&random),
                           .ms_per_object = pow(10, -1 - 4 * random_unit(&random)),
                           .noise = 0.2};
        double ms = true_ms(machine, search(machine, 900, seed).objects);
        if (!capacity_is_met(16.6, ms))
            fail_msg("seed %d ends at %g ms", (int)seed, ms);
    }
}

// Times as a data-centre GPU has them. The last two frames are not fitted.
static Prices prices_for(double material_ns, double last_factor, MetricId id) {
    static const uint64_t counts[][3] = {{4000, 1, 1},       {16000, 1, 1},      {4000, 4000, 1},
                                         {16000, 16000, 1},  {4000, 4000, 4000}, {16000, 16000, 16000},
                                         {8000, 7900, 7500}, {12000, 6000, 1}};
    Result result;
    start_result(&result);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double ns = 5000 + 42 * (double)counts[i][0] + material_ns * (double)counts[i][1] +
                    157 * (double)counts[i][2];
        Sample sample = sample_of(ns / 1e6 * (i + 1 == COUNT_OF(counts) ? last_factor : 1), NAN);
        sample.counts[COUNT_DRAW_CALLS] = counts[i][0];
        sample.counts[COUNT_MATERIAL_BINDS] = counts[i][1];
        sample.counts[COUNT_PIPELINE_BINDS] = counts[i][2];
        result_add_sample(add_case(&result, "probe"), &sample);
    }
    Prices prices = prices_fit(result.cases, 6, COUNT_OF(counts), id);
    result_finish(&result);
    return prices;
}

static void prices_come_back_and_their_error_is_of_unseen_frames(void **state) {
    (void)state;
    Prices prices = prices_for(16, 1.25, METRIC_CPU);
    assert_near(prices.ns[PRICE_FRAME], 5000);
    assert_near(prices.ns[PRICE_DRAW], 42);
    assert_near(prices.ns[PRICE_MATERIAL_BIND], 16);
    assert_near(prices.ns[PRICE_PIPELINE_BIND], 157);
    assert_near(prices.worst_error, 0.2);
    assert_near(prices.mean_error, 0.1);
}

static void what_cannot_be_told_has_no_price(void **state) {
    (void)state;
    Prices prices = prices_for(-2, 1, METRIC_CPU);
    assert_true(isnan(prices.ns[PRICE_MATERIAL_BIND]));
    assert_true(prices.ns[PRICE_DRAW] > 40 && prices.ns[PRICE_DRAW] < 42);
    prices = prices_for(16, 1, METRIC_GPU);
    assert_true(isnan(prices.ns[PRICE_DRAW]) && isnan(prices.worst_error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_line_takes_few_steps),
        cmocka_unit_test(a_fixed_cost_near_the_budget_hides_no_room),
        cmocka_unit_test(the_ends_of_the_range_end_the_search),
        cmocka_unit_test(between_two_counts_the_one_that_fits_wins),
        cmocka_unit_test(noisy_rough_steps_do_not_spoil_the_answer),
        cmocka_unit_test(prices_come_back_and_their_error_is_of_unseen_frames),
        cmocka_unit_test(what_cannot_be_told_has_no_price),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
