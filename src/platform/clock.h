#pragma once

#include <stdint.h>

enum { NS_PER_SECOND = 1000000000 };

// Monotonic, and the same in every process of one machine.
uint64_t clock_now_ns(void);
void clock_sleep_until(uint64_t time_ns);

// Of the calling thread, so far. Only Linux counts both finely enough; elsewhere they stay zero.
typedef struct {
    uint64_t cpu_ns;
    uint64_t preemptions; // Times that it lost its core without asking to wait.
} ThreadUsage;

ThreadUsage clock_thread_usage(void);

static inline double ms_from_ns(uint64_t ns) {
    return (double)ns / 1e6;
}

static inline double clock_seconds_since(uint64_t start_ns) {
    return (double)(clock_now_ns() - start_ns) / 1e9;
}
