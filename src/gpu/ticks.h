#pragma once

#include <stdint.h>

// Nanoseconds from one timestamp to a later one. They have `valid_bits` bits, and wrap.
static inline double ticks_elapsed_ns(uint64_t from, uint64_t to, uint32_t valid_bits, float period_ns) {
    uint64_t mask = valid_bits >= 64 ? UINT64_MAX : ((uint64_t)1 << valid_bits) - 1;
    return (double)((to - from) & mask) * period_ns;
}
