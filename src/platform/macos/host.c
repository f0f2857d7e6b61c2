#include "platform/host.h"

#include "base/memory.h"
#include "platform/macos/sysctl.h"

#include <mach/mach.h>
#include <malloc/malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

uint32_t host_usable_cores(void) {
    uint64_t cores = sysctl_number("hw.logicalcpu");
    return (uint32_t)MAX(cores, 1);
}

uint64_t host_memory_bytes(void) {
    return sysctl_number("hw.memsize");
}

ResidentMemory host_resident_memory(void) {
    task_vm_info_data_t memory = {0};
    task_info(mach_task_self(), TASK_VM_INFO, (task_info_t)&memory,
              &(mach_msg_type_number_t){TASK_VM_INFO_COUNT});
    return (ResidentMemory){memory.resident_size, memory.internal};
}

// The heap has no settings that bear on this.
void host_steady_allocator(void) {
}

void host_release_free_memory(void) {
    malloc_zone_pressure_relief(NULL, 0);
}

void host_describe_system(Host *host, uint32_t core) {
    (void)core;
    getloadavg(&host->load, 1);
    sysctlbyname("machdep.cpu.brand_string", host->cpu, &(size_t){sizeof host->cpu - 1}, NULL, 0);
    char release[32] = "";
    sysctlbyname("kern.osproductversion", release, &(size_t){sizeof release - 1}, NULL, 0);
    struct utsname system;
    uname(&system);
    snprintf(host->os, sizeof host->os, "macOS %s %.24s", release, system.machine);
}
