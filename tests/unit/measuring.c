#include "cases.h"

#include "gpu/ticks.h"
#include "measure/frame_times.h"
#include "measure/pixels.h"

#include <math.h>

static void ticks_are_right_for_any_period_and_width(void **state) {
    (void)state;
    assert_true(ticks_elapsed_ns(100, 300, 64, 52.5F) == 10500);
    assert_true(ticks_elapsed_ns(((uint64_t)1 << 36) - 5, 7, 36, 2) == 24);
    assert_true(ticks_elapsed_ns(UINT64_MAX, 9, 64, 1) == 10);
}

static void alternating_frames_give_their_mean_and_a_hitch_counts_only_in_the_plain_mean(void **state) {
    (void)state;
    FrameTimes times = {0};
    assert_true(isnan(frame_times_typical(&times, 0, 1)));
    for (int i = 0; i < 40; i++)
        frame_times_add(&times, i == 17 ? 9000 : i % 2 ? 130 : 230);
    assert_true(frame_times_typical(&times, 0, 1) == 180);
    assert_true(frame_times_mean(&times, 0, 1) == (40 * 180 - 130 + 9000) / 40.0);
    assert_true(frame_times_quantile(&times, 1) == 9000);
    frame_times_clear(&times);
}

static void a_long_run_keeps_its_start_and_its_end_in_bounded_memory(void **state) {
    (void)state;
    enum { FRAMES = 2000000 };
    FrameTimes times = {0};
    for (int i = 0; i < FRAMES; i++)
        frame_times_add(&times, (double)i / FRAMES);
    assert_true(arrlenu(times.values) < MOST_FRAME_TIMES);
    assert_float_equal(frame_times_typical(&times, 0, 0.1), 0.05, 0.001);
    assert_float_equal(frame_times_typical(&times, 0.9, 1), 0.95, 0.001);
    frame_times_clear(&times);
}

static void pictures_differ_beyond_rounding_and_moved_detail_cancels_in_blocks(void **state) {
    (void)state;
    Pixels left = pixels_create((Size){32, 16}), right = pixels_create((Size){32, 16});
    memset(left.rgba, 100, 32 * 16 * 4);
    memset(right.rgba, 100 + PIXEL_ROUNDING_LEVELS, 32 * 16 * 4);
    assert_true(pixels_are_uniform(left));
    assert_int_equal(pixels_compare(left, right).pixels, 0);
    memset(right.rgba, 100, 32 * 16 * 4);
    left.rgba[0][1] = right.rgba[1][1] = 151;
    PixelDifference difference = pixels_compare(left, right);
    assert_false(pixels_are_uniform(left));
    assert_int_equal(difference.pixels, 2);
    assert_int_equal(difference.largest, 51);
    assert_float_equal((difference.mean * 32 * 16 * 3), 0.4, 1e-6);
    assert_true(difference.coarse_mean == 0);
    right.rgba[1][1] = 100;
    assert_float_equal((pixels_compare(left, right).coarse_mean * 32 * 16 * 3), 0.2, 1e-6);
    free(left.rgba);
    free(right.rgba);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_right_for_any_period_and_width),
        cmocka_unit_test(alternating_frames_give_their_mean_and_a_hitch_counts_only_in_the_plain_mean),
        cmocka_unit_test(a_long_run_keeps_its_start_and_its_end_in_bounded_memory),
        cmocka_unit_test(pictures_differ_beyond_rounding_and_moved_detail_cancels_in_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
