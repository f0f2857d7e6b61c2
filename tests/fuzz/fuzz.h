// Shared by the libFuzzer targets, which abort on a broken promise.
#pragma once

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The input with a NUL after it; free() it.
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    return memcpy(memory_alloc(size + 1, 1), data, size);
}

static inline void fuzz_require(int condition) {
    if (!condition)
        abort();
}
