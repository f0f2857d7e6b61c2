// What Linux says of made-up processors, and the cores that are then chosen.
#define _XOPEN_SOURCE 700
#include "../cases.h"

#include "base/text.h"
#include "platform/linux/core_map.h"
#include "platform/linux/processor.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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
    CoreMap map = core_map_read(&set, devices);
    CoreList cores = cores_arrange(&set, fast_only, &map);
    char *text = cores_text(&cores);
    assert_string_equal(text, expected);
    free(text);
    return cores;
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

static void assert_processor(const char *cpuinfo, const char *expected) {
    char path[] = "/tmp/dcbench-cpuinfo-XXXXXX", name[128];
    int file = mkstemp(path);
    dprintf(file, "%s", cpuinfo);
    close(file);
    processor_describe(path, name, sizeof name);
    unlink(path);
    assert_string_equal(name, expected);
}

#define ARM_CORE(part) "model name\t: ARMv8\nCPU implementer\t: 0x41\nCPU part\t: " part "\n\n"

static void every_cluster_of_an_arm_processor_is_named(void **state) {
    (void)state;
    assert_processor("model name\t: Ryzen 7\n\nmodel name\t: Ryzen 7\n", "Ryzen 7");
    assert_processor(ARM_CORE("0xd05") ARM_CORE("0xd05") ARM_CORE("0xd44"),
                     "Arm implementer 0x41, part 0xd05 x2 + part 0xd44 x1");
    assert_processor(ARM_CORE("0xd05") ARM_CORE("0xd44") "Hardware\t: SM8350\n",
                     "SM8350: Arm implementer 0x41, part 0xd05 x1 + part 0xd44 x1");
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_phone_measures_on_its_prime_core_and_leaves_the_little_ones),
        IN_A_FOLDER(efficiency_cores_are_left_and_threads_get_whole_cores_first),
        IN_A_FOLDER(compact_cores_are_told_by_their_clock),
        cmocka_unit_test(every_cluster_of_an_arm_processor_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
