#pragma once

#include "platform/thread_pool.h"
#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    const Camera *camera;
    bool against_view; // Otherwise only absent objects go.
} CullRule;

// Replayed commands cannot cull, and GPU-driven drawing always does.
static inline CullRule cull_rule(const Scene *scene, const Camera *camera, const Options *options,
                                 const Segment *segment) {
    bool replays = method_traits(scene->parts[segment->part].method) & TRAIT_REPLAYS;
    return (CullRule){scene, camera, (options->cull && !replays) || scene_segment_is_driven(scene, segment)};
}

static inline bool cull_keeps(CullRule rule, const Draw *draw) {
    const ObjectConstants *object = scene_object(rule.scene, draw->object);
    // Without branches, which a mix of seen and unseen objects would defeat.
    int present = object_is_present(object, rule.camera), in_view = object_is_in_view(object, rule.camera);
    return present & (in_view | !rule.against_view);
}

// Writes the draws that remain to `kept`, in order, and gives their number. Both buffers hold `count` draws.
uint32_t cull_draws(ThreadPool *pool, CullRule rule, const Draw *draws, uint32_t count, Draw *kept,
                    Draw *scratch);
