#pragma once

#include <stdint.h>

// Monotonic, and the same in every process of one machine.
uint64_t clock_now_ns(void);
void clock_sleep_until(uint64_t time_ns);

static inline double ms_from_ns(uint64_t ns) {
    return (double)ns / 1e6;
}

static inline double clock_seconds_since(uint64_t start_ns) {
    return (double)(clock_now_ns() - start_ns) / 1e9;
}
