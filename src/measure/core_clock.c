#include "measure/core_clock.h"

#include "base/memory.h"
#include "base/quantile.h"
#include "platform/clock.h"

// An interruption can only lengthen a try.
enum { TRIES = 3, CYCLES = 65536 };

// Each addition or exclusive or needs the one before it, and takes one cycle on x86 and Arm. The operand is
// in a register, since some cores fold the addition of a constant away.
static uint64_t time_chain_ns(void) {
    uint64_t start_ns = clock_now_ns(), value = start_ns;
#pragma GCC unroll 16
    for (uint32_t cycle = 0; cycle < CYCLES; cycle += 2) {
        value += start_ns;
        __asm__ volatile("" : "+r"(value));
        value ^= start_ns;
        __asm__ volatile("" : "+r"(value));
    }
    return clock_now_ns() - start_ns;
}

void core_clock_probe(CoreClock *clock) {
    uint64_t least_ns = UINT64_MAX;
    for (uint32_t i = 0; i < TRIES; i++) {
        uint64_t ns = time_chain_ns();
        least_ns = MIN(least_ns, ns);
    }
    if (least_ns && clock->count < COUNT_OF(clock->ghz))
        clock->ghz[clock->count++] = CYCLES / (double)least_ns;
}

double core_clock_ghz(const CoreClock *clock) {
    return quantile_middle_mean(clock->ghz, clock->count);
}
