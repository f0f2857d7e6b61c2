// The layout of the constant ring: a region for each thread of each frame in flight. A region is written
// again only after its frame's fence.
#pragma once

#include "base/memory.h"
#include "draw/slices.h"

#include <string.h>

typedef struct {
    uint32_t stride; // From one draw's constants to the next.
    uint32_t threads;
    size_t region_bytes;
} Ring;

// `alignment` is the device's for uniform buffers.
static inline Ring ring_layout(uint32_t most_draws, uint32_t threads, uint32_t constant_bytes,
                               size_t alignment) {
    size_t stride = round_up(constant_bytes, alignment), draws = slice_start(most_draws, 1, threads);
    // Regions share no cache line.
    return (Ring){(uint32_t)stride, threads, round_up(stride * draws, MAX(alignment, CACHE_LINE_BYTES))};
}

static inline size_t ring_frame_bytes(Ring ring) {
    return ring.region_bytes * ring.threads;
}

// Within its frame's part of the ring.
static inline size_t ring_region_offset(Ring ring, uint32_t thread) {
    return ring.region_bytes * thread;
}

// The usual size is copied without a call.
static inline void ring_write(char *destination, const char *constants, uint32_t bytes) {
    enum { LEAST = 64 };
    memcpy(destination, constants, LEAST);
    if (__builtin_expect(bytes > LEAST, 0))
        memcpy(destination + LEAST, constants + LEAST, bytes - LEAST);
}
