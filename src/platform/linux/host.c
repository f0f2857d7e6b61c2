#define _GNU_SOURCE
#include "platform/host.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/linux/processor.h"
#include "platform/linux/system_file.h"

#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static double cores_in_v2(const char *folder) {
    return system_file_number(folder, "cpu.max", 0) / system_file_number(folder, "cpu.max", 1);
}

static double cores_in_v1(const char *folder) {
    return system_file_number(folder, "cpu.cfs_quota_us", 0) /
           system_file_number(folder, "cpu.cfs_period_us", 0);
}

static double bytes_in_v2(const char *folder) {
    return system_file_number(folder, "memory.max", 0);
}

static double bytes_in_v1(const char *folder) {
    return system_file_number(folder, "memory.limit_in_bytes", 0);
}

// Cuts `value` down to the tightest limit of our group and its ancestors. A container may be told a path
// that it cannot see; its own group is then the mount's root, where the walk ends.
static double within_cgroup(double value, const char *mount, const char *key, double (*limit)(const char *)) {
    char group[SYSTEM_LINE_BYTES];
    system_file_field("/proc/self/cgroup", key, group, sizeof group);
    char *folder = text_format("%s%s/", mount, group);
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = 0;
        double found = limit(folder);
        if (found > 0 && found < value)
            value = found;
    }
    free(folder);
    return value;
}

uint32_t host_usable_cores(void) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) ? (double)sysconf(_SC_NPROCESSORS_ONLN)
                                                                  : CPU_COUNT(&allowed);
    cores = within_cgroup(cores, "/sys/fs/cgroup", "0::", cores_in_v2);
    cores = within_cgroup(cores, "/sys/fs/cgroup/cpu", ":cpu:", cores_in_v1);
    cores = within_cgroup(cores, "/sys/fs/cgroup/cpu", ":cpu,cpuacct:", cores_in_v1);
    return (uint32_t)MAX(cores, 1);
}

uint64_t host_memory_bytes(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = within_cgroup(bytes, "/sys/fs/cgroup", "0::", bytes_in_v2);
    return (uint64_t)within_cgroup(bytes, "/sys/fs/cgroup/memory", ":memory:", bytes_in_v1);
}

static uint64_t status_bytes(const char *key) {
    char kibibytes[SYSTEM_LINE_BYTES];
    system_file_field("/proc/self/status", key, kibibytes, sizeof kibibytes);
    return strtoull(kibibytes, NULL, 10) * 1024;
}

// Shared memory counts as its own, since lavapipe 25 keeps the device's memory there.
ResidentMemory host_resident_memory(void) {
    uint64_t bytes = status_bytes("VmRSS"), file_bytes = status_bytes("RssFile");
    return (ResidentMemory){bytes, bytes - MIN(file_bytes, bytes)};
}

#ifdef __GLIBC__
// What glibc's malloc() costs depends on the heap's layout, and so on how a driver's threads raced at the
// start. With fast bins, lavapipe records at one of two speeds, 20% apart. Where the heap shrinks after each
// frame, it draws up to eight times more slowly. Either state lasts for the whole process.
void host_steady_allocator(void) {
    enum { LARGEST_MMAP_THRESHOLD = 32 << 20, THREAD_HEAP_BYTES = 64 << 20 };
    mallopt(M_MXFAST, 0);
    mallopt(M_MMAP_THRESHOLD, LARGEST_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_TOP_PAD, THREAD_HEAP_BYTES);
}

void host_release_free_memory(void) {
    malloc_trim(0);
}
#else
// Other C libraries have no fast bins, and give memory back by themselves.
void host_steady_allocator(void) {
}

void host_release_free_memory(void) {
}
#endif

void host_describe_system(Host *host, uint32_t core) {
    host->load = system_file_number("/proc", "loadavg", 0);
    struct utsname system;
    uname(&system);
    snprintf(host->os, sizeof host->os, "%.24s %.64s %.24s", system.sysname, system.release, system.machine);
    if (!processor_describe("/proc/cpuinfo", host->cpu, sizeof host->cpu))
        utf8_store(host->cpu, sizeof host->cpu, system.machine);
    char *path = text_format("/sys/devices/system/cpu/cpu%u/cpufreq/scaling_governor", core);
    system_file_field(path, "", host->governor, sizeof host->governor);
    free(path);
}
