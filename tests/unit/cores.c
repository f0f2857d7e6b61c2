// The choice of cores, whatever the system.
#include "cases.h"

#include "platform/cores.h"

static CoreList assert_chosen(const CoreMap *map, const char *allowed, const char *expected) {
    CoreSet set;
    assert_true(cores_parse(allowed, &set, &(Error){""}));
    CoreList cores = cores_arrange(&set, true, map);
    char *text = cores_text(&cores);
    assert_string_equal(text, expected);
    free(text);
    return cores;
}

static void lists_are_read_as_people_type_them(void **state) {
    (void)state;
    assert_chosen(&(CoreMap){0}, "8, 0 - 3,2", "0-3,8");
    assert_chosen(&(CoreMap){0}, "1023", "1023");
    static const char *const wrong[] = {"",  "3-1", "0,",  "-1",   "0-",
                                        "a", "1.5", "0 1", "1024", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(cores_parse(wrong[i], &(CoreSet){0}, &(Error){""}));
}

// As Windows ranks them: two fast cores with SMT in each of two groups, then slow ones, then slower ones.
static void only_the_highest_of_three_ranks_is_fast(void **state) {
    (void)state;
    CoreMap map = {0};
    for (uint16_t number = 0; number < 128; number++) {
        int place = number % 64;
        map.speeds[number] = place < 4 ? 4 : place < 8 ? 2 : 1;
        map.first_threads[number] = (uint16_t)(place < 4 ? number / 2 * 2 : number);
    }
    CoreList cores = assert_chosen(&map, "0-9,64-73", "0-3,64-67");
    static const uint32_t by_thread[] = {0, 2, 64, 66, 1, 3, 65, 67};
    for (uint32_t thread = 0; thread < COUNT_OF(by_thread); thread++)
        assert_int_equal(cores_pick(&cores, 0, thread), by_thread[thread]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_read_as_people_type_them),
        cmocka_unit_test(only_the_highest_of_three_ranks_is_fast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
