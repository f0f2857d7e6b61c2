// The choice of cores, on made-up processors.
#define _XOPEN_SOURCE 700
#include "cases.h"

#include "base/text.h"
#include "platform/cores.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

static int make_folder(void **state) {
    *state = text_copy("/tmp/dcbench-cores-XXXXXX");
    return !mkdtemp(*state);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    int failed = nftw(*state, remove_entry, 8, FTW_DEPTH);
    free(*state);
    return failed;
}

// Takes the path.
static void write_file(char *path, const char *text) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%s\n", text);
    fclose(file);
    free(path);
}

static void describe(const char *devices, int first, int last, const char *name, const char *text) {
    for (int core = first; core <= last; core++)
        write_file(text_format("%s/system/cpu/cpu%d/%s", devices, core, name), text);
}

static CoreList assert_chosen(const char *devices, const char *allowed, bool fast_only,
                              const char *expected) {
    CoreSet set;
    assert_true(cores_parse(allowed, &set, &(Error){""}));
    CoreList cores = cores_arrange(&set, fast_only, devices);
    char *text = cores_text(&cores);
    assert_string_equal(text, expected);
    free(text);
    return cores;
}

static void lists_are_read_as_people_type_them(void **state) {
    assert_chosen(*state, "8, 0 - 3,2", true, "0-3,8");
    assert_chosen(*state, "1023", true, "1023");
    static const char *const wrong[] = {"",  "3-1", "0,",  "-1",   "0-",
                                        "a", "1.5", "0 1", "1024", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(cores_parse(wrong[i], &(CoreSet){0}, &(Error){""}));
}

static void a_phone_measures_on_its_prime_core_and_leaves_the_little_ones(void **state) {
    describe(*state, 0, 3, "cpu_capacity", "325");
    describe(*state, 4, 6, "cpu_capacity", "828");
    describe(*state, 7, 7, "cpu_capacity", "1024");
    CoreList cores = assert_chosen(*state, "0-7", true, "4-7");
    for (uint32_t step = 0; step < 4; step++) {
        assert_int_equal(cores_pick(&cores, step, 0), 7);
        assert_int_equal(cores_pick(&cores, step, 1), 4);
    }
    assert_chosen(*state, "0-3", true, "0-3");
    assert_chosen(*state, "0-7", false, "0-7");
}

static void efficiency_cores_are_left_and_threads_get_whole_cores_first(void **state) {
    describe(*state, 0, 7, "cpu_capacity", "1024");
    describe(*state, 0, 1, "cpufreq/cpuinfo_max_freq", "4800000");
    describe(*state, 2, 3, "cpufreq/cpuinfo_max_freq", "4600000");
    describe(*state, 4, 7, "cpufreq/cpuinfo_max_freq", "4200000");
    describe(*state, 0, 1, "topology/thread_siblings_list", "0-1");
    describe(*state, 2, 3, "topology/thread_siblings_list", "2-3");
    assert_chosen(*state, "0-7", true, "0-7");
    write_file(text_format("%s/cpu_atom/cpus", (char *)*state), "4-7");
    CoreList cores = assert_chosen(*state, "0-7", true, "0-3");
    static const uint32_t by_step[2][5] = {{0, 2, 1, 3, 0}, {2, 0, 1, 3, 2}};
    for (uint32_t step = 0; step < 2; step++)
        for (uint32_t thread = 0; thread < 5; thread++)
            assert_int_equal(cores_pick(&cores, step, thread), by_step[step][thread]);
}

static void compact_cores_are_told_by_their_clock(void **state) {
    describe(*state, 0, 3, "cpufreq/cpuinfo_max_freq", "5100000");
    describe(*state, 4, 11, "cpufreq/cpuinfo_max_freq", "3300000");
    assert_chosen(*state, "0-11", true, "0-3");
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(lists_are_read_as_people_type_them),
        IN_A_FOLDER(a_phone_measures_on_its_prime_core_and_leaves_the_little_ones),
        IN_A_FOLDER(efficiency_cores_are_left_and_threads_get_whole_cores_first),
        IN_A_FOLDER(compact_cores_are_told_by_their_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
