// The rules for warming up and for the length of a turn, on a simulated clock.
#include "cases.h"

#include "base/random.h"
#include "measure/schedule.h"
#include "measure/warm_up.h"

#include <math.h>

// Frames start at `first_ms`, and the excess over `last_ms` halves every `half_life_s`.
typedef struct {
    double first_ms, last_ms, half_life_s;
} Driver;

typedef struct {
    WarmUpState state;
    double seconds, frame_ms;
    uint32_t frames;
} Warmed;

static Warmed warm(Driver driver, bool cold_process) {
    WarmUp warm_up = warm_up_start(cold_process);
    Warmed warmed = {WARM_UP_GOING, 0, 0, 0};
    while (warmed.state == WARM_UP_GOING) {
        double start_s = warmed.seconds;
        uint32_t frames = 0;
        for (; !warm_up_window_is_full(warmed.seconds - start_s, frames, false); frames++) {
            warmed.frame_ms = driver.last_ms +
                              (driver.first_ms - driver.last_ms) * exp2(-warmed.seconds / driver.half_life_s);
            warmed.seconds += warmed.frame_ms / 1000;
        }
        warmed.frames += frames;
        double mean_ms = 1000 * (warmed.seconds - start_s) / frames;
        warmed.state = warm_up_add_window(&warm_up, warmed.seconds, mean_ms, mean_ms);
    }
    return warmed;
}

static void a_steady_case_is_warm_at_once_but_a_new_process_is_not(void **state) {
    (void)state;
    assert_true(warm((Driver){0.1, 0.1, 1}, false).seconds < 0.01);
    assert_in_range(1000 * warm((Driver){0.1, 0.1, 1}, true).seconds, 30, 40);
    assert_int_equal(warm((Driver){300, 300, 1}, true).frames, 1);
}

static void warming_lasts_while_frames_get_faster(void **state) {
    (void)state;
    Warmed settling = warm((Driver){5, 1, 0.005}, false);
    assert_int_equal(settling.state, WARM_UP_STEADY);
    assert_true(settling.frame_ms < 1.06);
    WarmUp warm_up = warm_up_start(false);
    WarmUpState last = WARM_UP_GOING;
    uint32_t window = 0;
    for (; last == WARM_UP_GOING; window++)
        last = warm_up_add_window(&warm_up, 0.1 * window, 100 * pow(0.9, window), 100);
    assert_int_equal(last, WARM_UP_OUT_OF_TIME);
    assert_int_equal(window, 16);
}

static uint32_t frames_of(Schedule schedule) {
    return schedule_loop_quota(&schedule, schedule.turns - 1).frames;
}

static void slow_frames_are_fewer_but_never_part_of_a_swing(void **state) {
    (void)state;
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 0.1}), 300);
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 1.5}), 48);
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 12}), 8);
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 200}), 4);
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 300}), 2);
    assert_int_equal(frames_of((Schedule){6, .frame_ms = 300, .varies = true}), 4);
    assert_int_equal(frames_of((Schedule){6, .frames = 7, .frame_ms = 0.1}), 7);
    assert_false(schedule_has_isolated_enough(&(Schedule){.varies = true}, 9, 2));
    assert_true(schedule_has_isolated_enough(&(Schedule){.varies = false}, 9, 1));
}

static void a_stretch_is_long_enough_to_meet_a_hitch(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        Schedule schedule = {1 + random_below(&random, 10), .frame_ms = exp(12.0 * random_unit(&random) - 6)};
        uint32_t total = frames_of(schedule), before = 0;
        assert_true(schedule_loop_quota(&schedule, 0).frames > 0);
        for (uint32_t turn = 0; turn < schedule.turns; turn++) {
            uint32_t due = schedule_loop_quota(&schedule, turn).frames;
            assert_true(due == before || due >= before + MIN(total, 48));
            assert_true(due % 4 == 0 || due == total);
            before = due;
        }
    }
}

static void a_governed_gpu_runs_unbroken_for_several_periods(void **state) {
    (void)state;
    Schedule phone = {6, .governed = true, .frame_ms = 1};
    assert_true(schedule_lead_in_s(&phone) >= 5 * GOVERNOR_PERIOD_S);
    assert_int_equal(schedule_loop_quota(&phone, 0).frames, frames_of(phone));
    assert_true(frames_of(phone) >= 2000 * GOVERNOR_PERIOD_S);
    assert_true(schedule_lead_in_s(&(Schedule){6, .frame_ms = 1}) == 0);
}

static void slow_isolated_frames_skip_turns_but_not_the_end_of_a_duration(void **state) {
    (void)state;
    assert_true(schedule_isolates(&(Schedule){.turns = 6}, 0, 0));
    assert_true(schedule_isolates(&(Schedule){.turns = 6}, 5, 0.045));
    assert_false(schedule_isolates(&(Schedule){.turns = 6}, 5, 1));
    assert_true(schedule_isolates(&(Schedule){.turns = 10, .duration_s = 60}, 9, 1));
    assert_true(schedule_loop_quota(&(Schedule){.turns = 10, .duration_s = 60}, 0).seconds == 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_case_is_warm_at_once_but_a_new_process_is_not),
        cmocka_unit_test(warming_lasts_while_frames_get_faster),
        cmocka_unit_test(slow_frames_are_fewer_but_never_part_of_a_swing),
        cmocka_unit_test(a_stretch_is_long_enough_to_meet_a_hitch),
        cmocka_unit_test(a_governed_gpu_runs_unbroken_for_several_periods),
        cmocka_unit_test(slow_isolated_frames_skip_turns_but_not_the_end_of_a_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
