// Facts about this machine that bear on a measurement. None identifies its user.
#pragma once

#include <stdint.h>

typedef struct {
    char cpu[128];
    char os[128];      // Kernel, release and architecture.
    char governor[32]; // Empty where the system has none.
    uint32_t cores;    // As host_usable_cores().
    double load;       // The one-minute average at the start; NAN if unknown.
} Host;

void host_describe(Host *host);
// The cores that this process may use: its affinity, cut down to its cgroup's quota. At least 1.
uint32_t host_usable_cores(void);
// Physical memory, cut down to the cgroup's limit.
uint64_t host_memory_bytes(void);
// The most that this process has had resident.
uint64_t host_peak_resident_bytes(void);
