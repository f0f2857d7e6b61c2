#define _GNU_SOURCE
#include "platform/linux/core_map.h"

#include <sched.h>
#include <string.h>

_Static_assert(MOST_CORES <= 8 * sizeof(cpu_set_t), "every core must fit in an affinity mask");

CoreMap cores_map(void) {
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask))
        memset(&mask, 0xff, sizeof mask);
    CoreSet allowed;
    for (size_t number = 0; number < MOST_CORES; number++)
        allowed.has[number] = CPU_ISSET(number, &mask);
    return core_map_read(&allowed, "/sys/devices");
}

static void set_affinity(const uint16_t *numbers, uint32_t count) {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    for (uint32_t i = 0; i < count; i++)
        CPU_SET(numbers[i], &mask);
    // A phone may have taken the core offline meanwhile. The thread then stays where it is.
    sched_setaffinity(0, sizeof mask, &mask);
}

void cores_confine(const CoreList *cores) {
    set_affinity(cores->numbers, cores->count);
}

void cores_move_to(const CoreList *cores, uint32_t number) {
    set_affinity(&(uint16_t){(uint16_t)number}, 1);
    cores_confine(cores);
}
