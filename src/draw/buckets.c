#include "draw/buckets.h"

#include "base/containers.h"
#include "draw/radix_sort.h"

#include <string.h>

// Vulkan demands the same fixed state, the same stages, and the same use of the fragment's depth. In a
// prepass, only an alpha test needs a fragment shader.
static bool are_interchangeable(const Surface *one, const Surface *other) {
    return one->blend == other->blend && one->depth_test == other->depth_test &&
           one->depth_write == other->depth_write && (one->tessellation > 1) == (other->tessellation > 1) &&
           one->shader_depth == other->shader_depth && one->alpha_test == other->alpha_test &&
           one->is_shadow == other->is_shadow;
}

static StateKey bucket_key(const Buckets *buckets, StateKey key) {
    return buckets->stand_ins
               ? (key & ~KEY_PIPELINE) | (StateKey)buckets->stand_ins[key_pipeline(key)] << KEY_PIPELINE_SHIFT
               : key;
}

// `object_batches` are those of the segment's view.
static void add_sorted(Buckets *buckets, const Draw *draws, const Segment *segment, BucketRule rule,
                       uint32_t *object_batches) {
    for (uint32_t i = 0, entry = segment->first_instance; i < segment->count; i++) {
        if (!i || (draws[i].key ^ draws[i - 1].key) & (rule.state_mask | KEY_MESH)) {
            StateKey key = bucket_key(buckets, draws[i].key);
            if (!i || (key ^ arrlast(buckets->draws).key) & rule.state_mask ||
                arrlast(buckets->buckets).batch_count == rule.most_batches) {
                arrput(buckets->draws, bucket_as_draw(key, (uint32_t)arrlenu(buckets->buckets)));
                arrput(buckets->buckets, ((Bucket){(uint32_t)arrlenu(buckets->batches), 0}));
            }
            arrlast(buckets->buckets).batch_count++;
            Batch batch = {key_mesh(draws[i].key), key_pipeline(draws[i].key), entry,
                           (uint32_t)arrlenu(buckets->buckets) - 1};
            arrput(buckets->batches, batch);
        }
        for (uint32_t instance = 0; instance < draws[i].instances; instance++)
            object_batches[draws[i].object + instance] = (uint32_t)arrlenu(buckets->batches) - 1;
        entry += draws[i].instances;
    }
}

// `scratch` holds twice the count.
static const Draw *sort_into_buckets(RadixSorter *sorter, const Draw *draws, uint32_t count, BucketRule rule,
                                     Draw *scratch) {
    const Draw *sorted =
        radix_sort(sorter, draws, count, rule.state_mask | KEY_MESH, (Draw *[]){scratch, scratch + count});
    if (!rule.changes_programs)
        return sorted;
    // What the CPU still binds comes first. The sort is stable, so programs stay in order within that.
    Draw *free_half = sorted == scratch ? scratch + count : scratch,
         *other_half = free_half == scratch ? scratch + count : scratch;
    return radix_sort(sorter, sorted, count, rule.state_mask & (KEY_MATERIAL | KEY_MESH),
                      (Draw *[]){free_half, other_half});
}

void buckets_init(Buckets *buckets, ThreadPool *pool, const Scene *scene, BucketRule rule) {
    size_t items = (size_t)scene->object_count * (1 + scene->shadow_views);
    *buckets = (Buckets){.object_batches = memory_alloc_aligned(items, sizeof(uint32_t)),
                         .item_count = (uint32_t)items};
    memset(buckets->object_batches, 0xff, items * sizeof(uint32_t));
    if (rule.changes_programs)
        buckets->stand_ins = surfaces_find_stand_ins(scene->surfaces, are_interchangeable);
    RadixSorter *sorter = radix_create(pool);
    Draw *scratch =
        memory_alloc_aligned(2 * (size_t)MIN(scene->draw_count, scene->object_count), sizeof(Draw));
    for (const Segment *segment = scene->segments; segment < scene->segments + arrlenu(scene->segments);
         segment++) {
        size_t view = MIN(scene->parts[segment->part].pass, scene->shadow_views);
        if (scene_segment_is_driven(scene, segment))
            add_sorted(
                buckets,
                sort_into_buckets(sorter, scene->draws + segment->first, segment->count, rule, scratch),
                segment, rule, buckets->object_batches + view * scene->object_count);
        arrput(buckets->segment_ends, (uint32_t)arrlenu(buckets->buckets));
    }
    memory_free_aligned(scratch);
    radix_destroy(sorter);
}

void buckets_finish(Buckets *buckets) {
    memory_free_aligned(buckets->object_batches);
    arrfree(buckets->stand_ins);
    arrfree(buckets->batches);
    arrfree(buckets->buckets);
    arrfree(buckets->draws);
    arrfree(buckets->segment_ends);
}
