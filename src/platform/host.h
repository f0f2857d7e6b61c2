// Facts about this machine that bear on a measurement. None identifies its user.
#pragma once

#include "platform/cores.h"

typedef struct {
    char cpu[128];
    char os[128];        // Kernel, release and architecture.
    char governor[32];   // On Windows, the power plan. Empty where the system has none.
    char core_list[256]; // Those that ran, such as "0-3,8"; empty if unknown.
    uint32_t cores;      // As host_usable_cores().
    double load;         // The one-minute average at the start; NAN if unknown.
} Host;

#define POWER_SAVER_PLAN "power saver"
#define ON_BATTERY ", on battery"

// Of a run that is confined to these cores.
void host_describe(Host *host, const CoreList *cores);
// The part of that which each system does: the names, the load, and the governor of this core.
void host_describe_system(Host *host, uint32_t core);
// Whether its governor or power plan holds the clock down.
bool host_saves_power(const Host *host);
// The cores that this process may use: its affinity, cut down to its cgroup's quota. At least 1.
uint32_t host_usable_cores(void);
// The same, for a run that is confined to these.
uint32_t host_usable_among(const CoreList *cores);
// Physical memory, cut down to the cgroup's limit.
uint64_t host_memory_bytes(void);

typedef struct {
    uint64_t bytes;
    uint64_t own_bytes; // Less what files back, such as libraries.
} ResidentMemory;

// Of this process, now.
ResidentMemory host_resident_memory(void);

// Makes malloc() cost the same in every process. Call before a driver is loaded.
void host_steady_allocator(void);
// Gives the system what was freed, so that it no longer counts as resident.
void host_release_free_memory(void);
