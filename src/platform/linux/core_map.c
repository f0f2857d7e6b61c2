#include "platform/linux/core_map.h"

#include "base/text.h"
#include "platform/linux/system_file.h"

#include <math.h>
#include <stdlib.h>

// Empty if there is no such file.
static CoreSet read_set(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name), line[SYSTEM_LINE_BYTES];
    CoreSet set;
    system_file_field(path, "", line, sizeof line);
    cores_parse(line, &set, &(Error){""});
    free(path);
    return set;
}

static double read_speed(const char *devices, uint32_t number, const char *name) {
    char *folder = text_format("%s/system/cpu/cpu%u", devices, number);
    double speed = system_file_number(folder, name, 0);
    free(folder);
    return speed;
}

// Arm's kernels rate each core's capacity. Where the ratings are all equal, only the top clock differs.
static const char *speed_file(const CoreSet *set, const char *devices) {
    double first = NAN;
    for (uint32_t number = 0; number < MOST_CORES; number++) {
        double capacity = set->has[number] ? read_speed(devices, number, "cpu_capacity") : NAN;
        if (fabs(capacity - first) > 0)
            return "cpu_capacity";
        first = fmax(first, capacity);
    }
    return "cpufreq/cpuinfo_max_freq";
}

static uint16_t first_thread(uint32_t number, const char *devices) {
    char *name = text_format("system/cpu/cpu%u/topology/thread_siblings_list", number);
    CoreSet siblings = read_set(devices, name);
    free(name);
    uint16_t first = 0;
    while (first < number && !siblings.has[first])
        first++;
    return first;
}

CoreMap core_map_read(const CoreSet *allowed, const char *devices) {
    CoreMap map = {*allowed, .can_choose = true};
    CoreSet efficient = read_set(devices, "cpu_atom/cpus");
    const char *speed_name = speed_file(allowed, devices);
    for (uint32_t number = 0; number < MOST_CORES; number++) {
        if (!allowed->has[number])
            continue;
        // Intel's efficiency cores come close to the others in clock, but not in speed.
        map.speeds[number] =
            fmax(read_speed(devices, number, speed_name), 1) * (efficient.has[number] ? 1 : 2);
        map.first_threads[number] = first_thread(number, devices);
    }
    return map;
}
