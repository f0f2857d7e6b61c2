// Seeded numbers that are the same on every machine.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; // Any seed.
} Random;

// SplitMix64's finaliser.
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

static inline uint64_t random_next(Random *random) {
    return random_mix(random->state += 0x9e3779b97f4a7c15U);
}

// In [0, limit).
static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)((random_next(random) >> 32) * limit >> 32);
}

// In [0, 1).
static inline float random_unit(Random *random) {
    return (float)(random_next(random) >> 40) * 0x1p-24F;
}

// Fills `order` with 0 to count - 1, shuffled.
void random_order(Random *random, uint32_t *order, uint32_t count);

// A 64-bit digest, not cryptographic. Chain calls through `seed`.
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
