// The unchanging tables behind GPU-driven drawing: which batches (one mesh and state) and buckets (one state)
// a scene's free segments could fill. Compute shaders decide in each frame what they do hold.
#pragma once

#include "platform/thread_pool.h"
#include "scene/scene.h"

typedef struct {
    uint32_t mesh, program, first_instance, bucket;
} Batch;

typedef struct {
    uint32_t first_batch, batch_count;
} Bucket;

// Pointers without a count are growable arrays (base/containers.h).
typedef struct {
    uint32_t
        *object_batches; // For each object in each view; NO_BATCH for one that the GPU does not cull there.
    uint32_t item_count; // Of those.
    Batch *batches;
    Bucket *buckets;
    Draw *draws;            // One that stands for each bucket in a frame's list.
    uint32_t *segment_ends; // For each segment, where its buckets end.
    // NULL unless the GPU changes programs. For each surface, the first one that differs from it only in ways
    // that the GPU can change. That one's program is in the key of their buckets.
    uint32_t *stand_ins;
} Buckets;

typedef struct {
    StateKey state_mask;   // The part of a key that needs a bind.
    uint32_t most_batches; // Of one bucket.
    bool changes_programs; // One bucket may hold several.
} BucketRule;

static inline Draw bucket_as_draw(StateKey key, uint32_t bucket) {
    return (Draw){key, .object = bucket, .instances = 0};
}

static inline bool draw_is_bucket(const Draw *draw) {
    return !draw->instances;
}

static inline uint32_t draw_bucket(const Draw *draw) {
    return draw->object;
}

void buckets_init(Buckets *buckets, ThreadPool *pool, const Scene *scene, BucketRule rule);
void buckets_finish(Buckets *buckets);
