#include "draw/radix_sort.h"

#include "base/memory.h"
#include "draw/slices.h"

#include <stdlib.h>
#include <string.h>

// More buckets than this would no longer fit the first-level cache.
enum { WIDEST_DIGIT = 11, NARROWEST_DIGIT = 4 };

// A digit joins two runs of bits, so that a few shaders and a few materials take one pass.
typedef struct {
    uint32_t low_shift, low_mask, high_shift, high_mask, buckets;
} Digit;

typedef struct {
    uint32_t offsets[1 << WIDEST_DIGIT];
    uint64_t differing;
} Tally;

struct RadixSorter {
    ThreadPool *pool;
    Tally *tallies; // One for each slice.
    const Draw *from;
    Draw *to;
    Digit digit;
};

RadixSorter *radix_create(ThreadPool *pool) {
    RadixSorter *sorter = memory_alloc(1, sizeof *sorter);
    sorter->pool = pool;
    sorter->tallies = memory_alloc_aligned(thread_pool_size(pool), sizeof(Tally));
    return sorter;
}

void radix_destroy(RadixSorter *sorter) {
    memory_free_aligned(sorter->tallies);
    free(sorter);
}

static inline uint32_t digit_of(uint64_t key, Digit digit) {
    return ((uint32_t)(key >> digit.low_shift) & digit.low_mask) |
           ((uint32_t)(key >> digit.high_shift) & digit.high_mask);
}

// Takes the lowest run of set bits, up to `most` of them, out of `bits`.
static uint32_t take_run(uint64_t *bits, uint32_t most, uint32_t *shift) {
    uint32_t width = 0;
    *shift = *bits ? (uint32_t)__builtin_ctzll(*bits) : 0;
    for (; width < most && *shift + width < 64 && (*bits >> (*shift + width) & 1); width++)
        *bits ^= (uint64_t)1 << (*shift + width);
    return width;
}

static Digit take_digit(uint64_t *bits, uint32_t width) {
    Digit digit;
    uint32_t low_width = take_run(bits, width, &digit.low_shift);
    uint32_t high_width = take_run(bits, width - low_width, &digit.high_shift);
    digit.high_shift -= high_width ? low_width : 0;
    digit.low_mask = (1U << low_width) - 1;
    digit.high_mask = ((1U << high_width) - 1) << low_width;
    digit.buckets = 1U << (low_width + high_width);
    return digit;
}

static void find_differing_bits(void *context, Slice slice) {
    RadixSorter *sorter = context;
    const Draw *from = sorter->from;
    uint64_t differing = 0, first = from[0].key;
    for (uint32_t i = slice.first; i < slice.end; i++)
        differing |= from[i].key ^ first;
    sorter->tallies[slice.number].differing = differing;
}

static void count_digits(void *context, Slice slice) {
    RadixSorter *sorter = context;
    const Draw *from = sorter->from;
    Digit digit = sorter->digit;
    uint32_t *counts = memset(sorter->tallies[slice.number].offsets, 0, digit.buckets * sizeof *counts);
    for (uint32_t i = slice.first; i < slice.end; i++)
        counts[digit_of(from[i].key, digit)]++;
}

static void scatter(void *context, Slice slice) {
    RadixSorter *sorter = context;
    const Draw *from = sorter->from;
    Draw *to = sorter->to;
    Digit digit = sorter->digit;
    uint32_t *offsets = sorter->tallies[slice.number].offsets;
    for (uint32_t i = slice.first; i < slice.end; i++)
        to[offsets[digit_of(from[i].key, digit)]++] = from[i];
}

static void counts_to_offsets(Tally *tallies, uint32_t slices, uint32_t buckets) {
    uint32_t total = 0;
    // Slice by slice within each bucket, which keeps the sort stable.
    for (uint32_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t slice = 0;
        do {
            uint32_t count = tallies[slice].offsets[bucket];
            tallies[slice].offsets[bucket] = total;
            total += count;
        } while (++slice < slices);
    }
}

const Draw *radix_sort(RadixSorter *sorter, const Draw *draws, uint32_t count, uint64_t mask,
                       Draw *buffers[2]) {
    if (count < 2)
        return draws;
    uint32_t slices = slices_count(sorter->pool, count);
    sorter->from = draws;
    slices_run(sorter->pool, count, find_differing_bits, sorter);
    uint64_t bits = 0;
    for (uint32_t slice = 0; slice < slices; slice++)
        bits |= sorter->tallies[slice].differing & mask;

    // About as many buckets as draws, at most, and the passes equally wide.
    uint32_t widest = MIN(MAX(32 - (uint32_t)__builtin_clz(count), NARROWEST_DIGIT), WIDEST_DIGIT);
    for (uint32_t pass = 0; bits; pass++) {
        uint32_t left = (uint32_t)__builtin_popcountll(bits), passes = (left + widest - 1) / widest;
        sorter->digit = take_digit(&bits, (left + passes - 1) / passes);
        sorter->to = buffers[pass % 2];
        slices_run(sorter->pool, count, count_digits, sorter);
        counts_to_offsets(sorter->tallies, slices, sorter->digit.buckets);
        slices_run(sorter->pool, count, scatter, sorter);
        sorter->from = sorter->to;
    }
    return sorter->from;
}
