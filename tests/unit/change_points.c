#include "analysis/change_points.h"

#include "base/containers.h"
#include "base/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { COUNT = 60, TRIALS = 2000 };

static void fill(double *values, size_t count, double noise, Random *random) {
    for (size_t i = 0; i < count; i++)
        values[i] = 3 * exp(noise * sqrt(-2 * log(1.0 - random_unit(random))) *
                            cos(4 * acos(0) * random_unit(random)));
}

static void step_from(double *values, size_t count, size_t at, double ratio) {
    for (; at < count; at++)
        values[at] *= ratio;
}

static void a_small_step_is_found_and_placed(void **state) {
    (void)state;
    Random random = {1};
    unsigned found = 0, near = 0, enclosed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[COUNT];
        size_t at = 10 + random_below(&random, COUNT - 20);
        fill(values, COUNT, 0.02, &random);
        step_from(values, COUNT, at, 1.05);
        Step *steps = change_points_find(values, COUNT, 1).steps;
        found += arrlen(steps) == 1;
        near += arrlen(steps) == 1 && steps->at + 1 >= at && steps->at <= at + 1;
        enclosed += arrlen(steps) == 1 && steps->earliest <= at && at <= steps->latest;
        arrfree(steps);
    }
    print_message("# found %u, within one %u, enclosed %u of %d\n", found, near, enclosed, TRIALS);
    assert_true(found >= 0.98 * TRIALS);
    assert_true(near >= 0.92 * TRIALS);
    assert_true(enclosed >= 0.95 * TRIALS);
}

static void flat_series_of_any_length_stay_flat(void **state) {
    (void)state;
    static const size_t counts[] = {1, 3, 4, 6, 10, 30, COUNT, 300};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        unsigned findings = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double values[300];
            fill(values, counts[i], 0.02, &random);
            // One disturbed run, in every other trial.
            values[random_below(&random, (uint32_t)counts[i])] *= trial % 2 ? 1.5 : 1;
            Trend trend = change_points_find(values, counts[i], 1);
            findings += trend.steps || trend.creep != 1;
            arrfree(trend.steps);
        }
        print_message("# %u false findings in series of %u\n", findings, (unsigned)counts[i]);
        assert_true(findings <= 0.01 * TRIALS);
    }
}

static void a_step_and_its_revert_are_both_found(void **state) {
    (void)state;
    static const double noises[] = {0, 0.01};
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        double values[COUNT];
        fill(values, COUNT, noises[i], &(Random){3});
        step_from(values, COUNT, 31, 1.12);
        step_from(values, COUNT, 35, 1 / 1.12);
        Trend trend = change_points_find(values, COUNT, 20);
        assert_int_equal(arrlen(trend.steps), 2);
        assert_int_equal(trend.steps[0].at, 31);
        assert_int_equal(trend.steps[1].at, 35);
        assert_float_equal(trend.steps[0].before, 3, 0.02);
        assert_float_equal(trend.steps[0].ratio, 1.12, 0.015);
        assert_true(fabs(trend.steps[1].ratio * 1.12 - 1) < 0.015);
        assert_float_equal(trend.creep, 1, 0);
        arrfree(trend.steps);
    }
}

static void a_creep_is_told_from_a_step_within_it(void **state) {
    (void)state;
    Random random = {4};
    unsigned right = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[COUNT];
        fill(values, COUNT, 0.02, &random);
        for (size_t at = 1; at < COUNT; at++)
            step_from(values, COUNT, at, pow(1.2, 1.0 / (COUNT - 1)));
        step_from(values, COUNT, 20, trial % 2 ? 1.15 : 1);
        Trend trend = change_points_find(values, COUNT, 1);
        right += arrlen(trend.steps) == trial % 2 && fabs(trend.creep - 1.2) < 0.06;
        arrfree(trend.steps);
    }
    print_message("# right in %u of %d\n", right, TRIALS);
    assert_true(right >= 0.95 * TRIALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_step_is_found_and_placed),
        cmocka_unit_test(flat_series_of_any_length_stay_flat),
        cmocka_unit_test(a_step_and_its_revert_are_both_found),
        cmocka_unit_test(a_creep_is_told_from_a_step_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
