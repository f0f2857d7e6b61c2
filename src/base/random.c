#include "base/random.h"

#include <string.h>

void random_order(Random *random, uint32_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(random, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}

// Not stb's hash: digests are stored in results, so they may not depend on the word size or on a release.
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    const unsigned char *next = bytes;
    uint64_t hash = random_mix(seed + size + 1);
    for (uint64_t word; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = random_mix(hash ^ word);
    }
    while (size--)
        hash = random_mix(hash ^ *next++);
    return hash;
}
