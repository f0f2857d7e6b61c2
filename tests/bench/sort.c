// Times the radix sort beside qsort on the same keys. Usage: sort DRAWS. Prints both medians in microseconds.
#include "base/memory.h"
#include "base/quantile.h"
#include "base/random.h"
#include "draw/radix_sort.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHADERS = 16, MATERIALS = 64, MOST_REPEATS = 501 };

static int by_key(const void *left, const void *right) {
    StateKey a = ((const Draw *)left)->key, b = ((const Draw *)right)->key;
    return (a > b) - (a < b);
}

int main(int argc, char **argv) {
    uint32_t count = argc == 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    if (!count)
        return EXIT_BAD_INPUT;
    Draw *draws = memory_alloc_aligned(3 * (size_t)count, sizeof *draws);
    ThreadPool *pool = thread_pool_create(1, false);
    RadixSorter *sorter = radix_create(pool);
    double radix_us[MOST_REPEATS], qsort_us[MOST_REPEATS];
    size_t repeats = count < 100000 ? MOST_REPEATS : 7;
    Random random = {1};
    for (size_t i = 0; i < repeats; i++) {
        for (uint32_t j = 0; j < count; j++) {
            StateKey shader = random_below(&random, SHADERS), material = random_below(&random, MATERIALS);
            draws[j] = (Draw){shader << KEY_PIPELINE_SHIFT | material << KEY_MATERIAL_SHIFT, j, 1};
        }
        uint64_t start_ns = clock_now_ns();
        radix_sort(sorter, draws, count, UINT64_MAX, (Draw *[]){draws + count, draws + 2 * (size_t)count});
        radix_us[i] = clock_seconds_since(start_ns) * 1e6;
        start_ns = clock_now_ns();
        qsort(draws, count, sizeof *draws, by_key);
        qsort_us[i] = clock_seconds_since(start_ns) * 1e6;
    }
    printf("%.2f %.2f\n", quantile_of(radix_us, repeats, 0.5), quantile_of(qsort_us, repeats, 0.5));
    radix_destroy(sorter);
    thread_pool_destroy(pool);
    free(draws);
    return EXIT_DONE;
}
