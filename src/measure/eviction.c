#include "measure/eviction.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Four times a large second-level cache, which does not always drop its oldest line first.
enum { EVICTING_BYTES = 8 << 20 };

static void read_all(void *context, uint32_t thread) {
    (void)thread;
    const volatile uint8_t *memory = context;
    for (size_t at = 0; at < EVICTING_BYTES; at += CACHE_LINE_BYTES)
        (void)memory[at];
}

void eviction_run(Eviction *eviction, ThreadPool *threads) {
    // Pages that were never written would all be one page of zeros.
    if (!eviction->memory)
        eviction->memory = memset(memory_resize(NULL, EVICTING_BYTES, 1), 1, EVICTING_BYTES);
    thread_pool_run(threads, read_all, eviction->memory);
}

void eviction_finish(Eviction *eviction) {
    free(eviction->memory);
    eviction->memory = NULL;
}
