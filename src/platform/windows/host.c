#include "platform/host.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/library.h"
#include "platform/windows/win32.h"

#include <malloc.h>
#include <powrprof.h>
#include <psapi.h>
#include <stdio.h>

uint32_t host_usable_cores(void) {
    CoreMap map = cores_map();
    uint32_t count = 0;
    for (size_t number = 0; number < MOST_CORES; number++)
        count += map.allowed.has[number];
    return MAX(count, 1);
}

uint64_t host_memory_bytes(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

ResidentMemory host_resident_memory(void) {
    PROCESS_MEMORY_COUNTERS memory = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    // Private memory counts from when it is committed, whether it is resident or not.
    return (ResidentMemory){memory.WorkingSetSize, MIN(memory.PagefileUsage, memory.WorkingSetSize)};
}

// The heap has no settings that bear on this.
void host_steady_allocator(void) {
}

void host_release_free_memory(void) {
    _heapmin();
}

static void describe_processor(Host *host) {
    char name[sizeof host->cpu] = "x86_64";
    RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                 "ProcessorNameString", RRF_RT_REG_SZ, NULL, name, &(DWORD){sizeof name});
    for (size_t length = strlen(name); length && name[length - 1] == ' ';)
        name[--length] = 0;
    utf8_store(host->cpu, sizeof host->cpu, name + strspn(name, " "));
}

static void describe_windows(Host *host) {
    OSVERSIONINFOA version = {.dwOSVersionInfoSize = sizeof version};
    GetVersionExA(&version);
    // Figures from Wine must not pass for those of a Windows driver.
    const char *(*wine_version)(void) =
        (const char *(*)(void))library_function("ntdll.dll", "wine_get_version");
    snprintf(host->os, sizeof host->os, "Windows %lu.%lu.%lu x86_64%s%.24s", version.dwMajorVersion,
             version.dwMinorVersion, version.dwBuildNumber, wine_version ? " under Wine " : "",
             wine_version ? wine_version() : "");
}

// Recent laptops have only the balanced plan, and a power mode that is laid over it.
static bool prefers_efficiency(void) {
    DWORD(*read_mode)
    (GUID *) = (DWORD(*)(GUID *))library_function("powrprof.dll", "PowerGetEffectiveOverlayScheme");
    GUID mode;
    return read_mode && read_mode(&mode) == ERROR_SUCCESS && mode.Data1 == 0x961cc777;
}

// Not the plan's own name, which is translated, or is whatever its maker typed.
static void describe_power_plan(Host *host) {
    static const struct {
        unsigned long start; // Of its GUID.
        const char *name;
    } plans[] = {{0xa1841308, POWER_SAVER_PLAN},
                 {0x381b4222, "balanced"},
                 {0x8c5e7fda, "high performance"},
                 {0xe9a42b02, "ultimate"}};
    GUID *plan = NULL;
    if (PowerGetActiveScheme(NULL, &plan) != ERROR_SUCCESS)
        return;
    const char *name = "custom";
    for (size_t i = 0; i < COUNT_OF(plans); i++)
        name = plans[i].start == plan->Data1 ? plans[i].name : name;
    LocalFree(plan);
    name = prefers_efficiency() ? POWER_SAVER_PLAN : name;
    SYSTEM_POWER_STATUS power;
    snprintf(host->governor, sizeof host->governor, "%s%s", name,
             GetSystemPowerStatus(&power) && power.ACLineStatus == 0 ? ON_BATTERY : "");
}

void host_describe_system(Host *host, uint32_t core) {
    (void)core;
    describe_processor(host);
    describe_windows(host);
    describe_power_plan(host);
}
