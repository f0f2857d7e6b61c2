// Allocation that never returns NULL: running out of memory is fatal. Release with free().
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { CACHE_LINE_BYTES = 64 };

// Zeroed.
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
// Starts on a cache line. Not zeroed, so that pages that are never written cost nothing. Only the next
// function releases it.
void *memory_alloc_aligned(size_t count, size_t size) __attribute__((returns_nonnull));
// Takes NULL too.
void memory_free_aligned(void *block);
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *source, size_t count, size_t size) __attribute__((returns_nonnull));

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}
