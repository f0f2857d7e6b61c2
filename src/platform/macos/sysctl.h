#pragma once

#include <stdint.h>
#include <sys/sysctl.h>

// Of 32 or 64 bits; 0 if the system has no such value.
static inline uint64_t sysctl_number(const char *name) {
    uint64_t value = 0;
    sysctlbyname(name, &value, &(size_t){sizeof value}, NULL, 0);
    return value;
}
