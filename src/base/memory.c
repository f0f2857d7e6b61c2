#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static size_t total_bytes(size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        fatal("out of memory: %zu items of %zu bytes", count, size);
    return MAX(count * size, 1);
}

static void *checked(void *block, size_t bytes) {
    if (!block)
        fatal("out of memory: could not allocate %zu bytes", bytes);
    return block;
}

void *memory_alloc(size_t count, size_t size) {
    size_t bytes = total_bytes(count, size);
    return checked(calloc(1, bytes), bytes);
}

// Windows has no aligned_alloc(). The byte before the block says how far it lies from the allocation's start.
void *memory_alloc_aligned(size_t count, size_t size) {
    uint8_t *start =
        memory_resize(NULL, round_up(total_bytes(count, size), CACHE_LINE_BYTES) + CACHE_LINE_BYTES, 1);
    uint8_t offset = (uint8_t)(CACHE_LINE_BYTES - (uintptr_t)start % CACHE_LINE_BYTES);
    start[offset - 1] = offset;
    return start + offset;
}

void memory_free_aligned(void *block) {
    uint8_t *bytes = block;
    if (bytes)
        free(bytes - bytes[-1]);
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = total_bytes(count, size);
    return checked(realloc(block, bytes), bytes);
}

void *memory_copy(const void *source, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}
