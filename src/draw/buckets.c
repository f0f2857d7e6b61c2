#include "draw/buckets.h"

#include "base/containers.h"
#include "draw/radix_sort.h"

#include <string.h>

static void add_sorted(Buckets *buckets, const Draw *draws, uint32_t count, StateKey state_mask,
                       uint32_t most_batches, uint32_t *entry) {
    for (uint32_t i = 0; i < count; i++) {
        StateKey changed = i ? draws[i].key ^ draws[i - 1].key : ~(StateKey)0;
        if (changed & (state_mask | KEY_MESH)) {
            if ((changed & state_mask) || arrlast(buckets->buckets).batch_count == most_batches) {
                arrput(buckets->draws, bucket_as_draw(draws[i].key, (uint32_t)arrlenu(buckets->buckets)));
                arrput(buckets->buckets, ((Bucket){(uint32_t)arrlenu(buckets->batches), 0}));
            }
            arrlast(buckets->buckets).batch_count++;
            Batch batch = {key_mesh(draws[i].key), *entry, (uint32_t)arrlenu(buckets->buckets) - 1};
            arrput(buckets->batches, batch);
        }
        for (uint32_t instance = 0; instance < draws[i].instances; instance++)
            buckets->object_batches[draws[i].object + instance] = (uint32_t)arrlenu(buckets->batches) - 1;
        *entry += draws[i].instances;
    }
}

void buckets_init(Buckets *buckets, ThreadPool *pool, const Scene *scene, StateKey state_mask,
                  uint32_t most_batches) {
    *buckets = (Buckets){.object_batches = memory_alloc_aligned(scene->object_count, sizeof(uint32_t))};
    memset(buckets->object_batches, 0xff, scene->object_count * sizeof(uint32_t));
    RadixSorter *sorter = radix_create(pool);
    Draw *scratch = memory_alloc_aligned(2 * (size_t)scene->draw_count, sizeof(Draw));
    uint32_t entry = 0;
    for (size_t i = 0; i < arrlenu(scene->segments); i++) {
        Segment segment = scene->segments[i];
        if (segment.kind == SEGMENT_FREE) {
            const Draw *sorted =
                radix_sort(sorter, scene->draws + segment.first, segment.count, state_mask | KEY_MESH,
                           (Draw *[]){scratch, scratch + segment.count});
            add_sorted(buckets, sorted, segment.count, state_mask, most_batches, &entry);
        }
        arrput(buckets->segment_ends, (uint32_t)arrlenu(buckets->buckets));
    }
    free(scratch);
    radix_destroy(sorter);
}

void buckets_finish(Buckets *buckets) {
    free(buckets->object_batches);
    arrfree(buckets->batches);
    arrfree(buckets->buckets);
    arrfree(buckets->draws);
    arrfree(buckets->segment_ends);
}
