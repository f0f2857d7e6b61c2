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

void *memory_alloc_aligned(size_t count, size_t size) {
    size_t bytes = round_up(total_bytes(count, size), CACHE_LINE_BYTES);
    return checked(aligned_alloc(CACHE_LINE_BYTES, bytes), bytes);
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = total_bytes(count, size);
    return checked(realloc(block, bytes), bytes);
}

void *memory_copy(const void *source, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}
