// Windows has its cores in groups of up to 64. Here a core's number is 64 times its group's, plus its place
// in the group.
#include "platform/cores.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

#include <math.h>
#include <stdlib.h>

enum { GROUP_CORES = 64 };

// `usable` masks each group.
static void add_core(CoreMap *map, const PROCESSOR_RELATIONSHIP *core, KAFFINITY usable) {
    GROUP_AFFINITY threads = core->GroupMask[0];
    size_t start = (size_t)threads.Group * GROUP_CORES;
    for (size_t place = 0; place < GROUP_CORES && start < MOST_CORES; place++) {
        if (!((threads.Mask & usable) >> place & 1))
            continue;
        map->allowed.has[start + place] = true;
        // Windows only ranks the kinds of cores, the fastest highest. Older headers lack that byte's name,
        // EfficiencyClass.
        map->speeds[start + place] = exp2(((const BYTE *)core)[1]);
        map->first_threads[start + place] = (uint16_t)(start + (size_t)__builtin_ctzll(threads.Mask));
    }
}

// A process has a mask of its own only within one group.
static bool has_one_group(void) {
    return GetActiveProcessorGroupCount() == 1;
}

CoreMap cores_map(void) {
    DWORD_PTR usable = ~(DWORD_PTR)0;
    if (has_one_group())
        GetProcessAffinityMask(GetCurrentProcess(), &usable, &(DWORD_PTR){0});
    DWORD size = 0;
    GetLogicalProcessorInformationEx(RelationProcessorCore, NULL, &size);
    char *records = memory_alloc(size, 1);
    if (!GetLogicalProcessorInformationEx(RelationProcessorCore, (void *)records, &size))
        fatal("cannot list the processor's cores: %s", win32_error_text(GetLastError()));
    CoreMap map = {.can_choose = true};
    for (DWORD at = 0; at < size;) {
        const SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX *record = (const void *)(records + at);
        add_core(&map, &record->Processor, usable);
        at += record->Size;
    }
    free(records);
    return map;
}

// Those of the cores that are in the group of core `number`.
static GROUP_AFFINITY in_group_of(const CoreList *cores, uint32_t number) {
    GROUP_AFFINITY affinity = {.Group = (WORD)(number / GROUP_CORES)};
    for (uint32_t i = 0; i < cores->count; i++)
        if (cores->numbers[i] / GROUP_CORES == affinity.Group)
            affinity.Mask |= (KAFFINITY)1 << cores->numbers[i] % GROUP_CORES;
    return affinity;
}

// New threads take the process's mask, and not their creator's.
void cores_confine(const CoreList *cores) {
    GROUP_AFFINITY affinity = in_group_of(cores, cores->numbers[0]);
    if (has_one_group())
        SetProcessAffinityMask(GetCurrentProcess(), affinity.Mask);
    SetThreadGroupAffinity(GetCurrentThread(), &affinity, NULL);
}

void cores_move_to(const CoreList *cores, uint32_t number) {
    GROUP_AFFINITY group = in_group_of(cores, number);
    PROCESSOR_NUMBER core = {group.Group, (BYTE)(number % GROUP_CORES), 0};
    SetThreadGroupAffinity(GetCurrentThread(),
                           &(GROUP_AFFINITY){(KAFFINITY)1 << core.Number, core.Group, {0}}, NULL);
    // After its next wait, the thread would go back to its ideal core.
    SetThreadIdealProcessorEx(GetCurrentThread(), &core, NULL);
    SetThreadGroupAffinity(GetCurrentThread(), &group, NULL);
}
