#define _GNU_SOURCE
#include "platform/host.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { LINE_BYTES = 1024 };

// The rest of the first line that holds `key`, less the separator. False, and empty, if there is none.
static bool read_field(const char *path, const char *key, char *value, size_t size) {
    *value = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[LINE_BYTES];
    char *found = NULL;
    while (!found && fgets(line, sizeof line, file))
        found = strstr(line, key);
    fclose(file);
    if (!found)
        return false;
    found += strlen(key);
    found[strcspn(found, "\n")] = 0;
    text_store(value, size, found + strspn(found, " \t:"));
    return true;
}

// The file's number at `position`, counted from 0; NAN if there is a word, such as "max", or nothing.
static double read_number(const char *folder, const char *name, int position) {
    char *path = text_format("%s/%s", folder, name);
    char line[LINE_BYTES];
    read_field(path, "", line, sizeof line);
    free(path);
    double number = NAN;
    for (char *next = line, *end; position-- >= 0; next = end) {
        number = strtod(next, &end);
        if (end == next)
            return NAN;
    }
    return number;
}

static double cores_in_v2(const char *folder) {
    return read_number(folder, "cpu.max", 0) / read_number(folder, "cpu.max", 1);
}

static double cores_in_v1(const char *folder) {
    return read_number(folder, "cpu.cfs_quota_us", 0) / read_number(folder, "cpu.cfs_period_us", 0);
}

static double bytes_in_v2(const char *folder) {
    return read_number(folder, "memory.max", 0);
}

static double bytes_in_v1(const char *folder) {
    return read_number(folder, "memory.limit_in_bytes", 0);
}

// Cuts `value` down to the tightest limit of our group and its ancestors. A container may be told a path
// that it cannot see; its own group is then the mount's root, where the walk ends.
static double within_cgroup(double value, const char *mount, const char *key, double (*limit)(const char *)) {
    char group[LINE_BYTES];
    read_field("/proc/self/cgroup", key, group, sizeof group);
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

// Not getrusage(), whose figure includes the parent's memory from before the exec.
uint64_t host_peak_resident_bytes(void) {
    char kibibytes[32];
    read_field("/proc/self/status", "VmHWM", kibibytes, sizeof kibibytes);
    return strtoull(kibibytes, NULL, 10) * 1024;
}

static void describe_cpu(char *cpu, size_t size, const char *architecture) {
    if (read_field("/proc/cpuinfo", "model name", cpu, size) ||
        read_field("/proc/cpuinfo", "Hardware", cpu, size))
        return;
    // 64-bit Arm kernels give only numbers.
    char maker[16], part[16];
    if (read_field("/proc/cpuinfo", "CPU implementer", maker, sizeof maker) &&
        read_field("/proc/cpuinfo", "CPU part", part, sizeof part))
        snprintf(cpu, size, "Arm implementer %s, part %s", maker, part);
    else
        text_store(cpu, size, architecture);
}

void host_describe(Host *host) {
    *host = (Host){.cores = host_usable_cores(), .load = read_number("/proc", "loadavg", 0)};
    struct utsname system;
    uname(&system);
    snprintf(host->os, sizeof host->os, "%.24s %.64s %.24s", system.sysname, system.release, system.machine);
    describe_cpu(host->cpu, sizeof host->cpu, system.machine);
    read_field("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "", host->governor,
               sizeof host->governor);
}
