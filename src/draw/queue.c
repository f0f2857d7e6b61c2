#include "draw/queue.h"

#include "base/containers.h"
#include "draw/batch.h"
#include "draw/cull.h"
#include "draw/slices.h"
#include "platform/clock.h"

#include <string.h>

typedef struct {
    const Draw *draws;
    uint32_t count;
} List;

static StateKey state_mask_of(const Options *options) {
    return KEY_PIPELINE | KEY_BLEND | KEY_DEPTH | (options->bindless ? 0 : KEY_MATERIAL) |
           (options->vertex_buffers == VERTEX_BUFFERS_PER_MESH ? KEY_MESH : 0);
}

bool queue_lists_instances(const Options *options) {
    return options_have(options, TRAIT_SHARES_INSTANCES) ||
           (options->instancing && !options_have(options, TRAIT_GPU_DRIVEN));
}

// Without an alpha test, only the shape decides what a surface adds to the depth buffer.
static bool have_same_depth(const Surface *one, const Surface *other) {
    return !one->alpha_test && !other->alpha_test && one->blend == other->blend &&
           one->tessellation == other->tessellation && one->displacement == other->displacement &&
           one->margin == other->margin;
}

void queue_init(DrawQueue *queue, const Scene *scene, const Options *options, ThreadPool *pool,
                uint32_t most_batches) {
    *queue = (DrawQueue){
        .pass_ends = memory_alloc(scene->pass_count, sizeof(uint32_t)),
        .capacity = scene->draw_count * (options->prepass ? 2 : 1),
        .state_mask = state_mask_of(options),
        .scene = scene,
        .options = options,
        .pool = pool,
        .sorter = radix_create(pool),
        .leaders = memory_alloc_aligned(scene->draw_count, sizeof(uint32_t)),
    };
    bool gpu_driven = options_have(options, TRAIT_GPU_DRIVEN);
    if (gpu_driven)
        buckets_init(&queue->buckets, pool, scene,
                     (BucketRule){queue->state_mask, most_batches, options_have(options, TRAIT_GENERATES)});
    if (options->prepass)
        queue->depth_stand_ins = scene_find_stand_ins(scene, have_same_depth);
    uint32_t longest = 0;
    for (size_t i = 0; i < arrlenu(scene->segments); i++) {
        SegmentKind kind = scene->segments[i].kind;
        queue->sorts |= kind == SEGMENT_BLENDED || (kind == SEGMENT_FREE && !gpu_driven &&
                                                    (options->sort != SORT_OFF || options->instancing));
        longest = MAX(longest, scene->segments[i].count);
    }
    queue->as_given = !queue->sorts && !options->cull && !scene->varies && !gpu_driven && !options->prepass &&
                      !queue_lists_instances(options);
    queue->joined = memory_alloc_aligned(queue->capacity, sizeof(Draw));
    for (size_t i = 0; i < COUNT_OF(queue->scratch); i++)
        queue->scratch[i] = memory_alloc_aligned(longest, sizeof(Draw));
}

void queue_finish(DrawQueue *queue) {
    buckets_finish(&queue->buckets);
    radix_destroy(queue->sorter);
    free(queue->pass_ends);
    free(queue->leaders);
    arrfree(queue->depth_stand_ins);
    free(queue->joined);
    for (size_t i = 0; i < COUNT_OF(queue->scratch); i++)
        free(queue->scratch[i]);
}

uint32_t queue_program_count(const DrawQueue *queue) {
    return (uint32_t)arrlenu(queue->scene->surfaces) * (queue->options->prepass ? 2 : 1);
}

// Two scratch buffers that do not hold the list.
static void spare_buffers(const DrawQueue *queue, List list, Draw *spare[2]) {
    spare[0] = queue->scratch[list.draws == queue->scratch[0] ? 2 : 0];
    spare[1] = queue->scratch[list.draws == queue->scratch[1] ? 2 : 1];
}

typedef struct {
    const Scene *scene;
    const Draw *draws;
    char *destination;
} Upload;

// Each object keeps its place, so neighbours go in one copy and the order of drawing does not matter.
static void upload_slice(void *context, Slice slice) {
    const Upload *job = context;
    size_t bytes = job->scene->constant_bytes;
    for (uint32_t i = slice.first; i < slice.end;) {
        uint32_t first = job->draws[i].object, end = first;
        for (; i < slice.end && job->draws[i].object == end; i++)
            end += job->draws[i].instances;
        memcpy(job->destination + first * bytes, scene_object(job->scene, first), (end - first) * bytes);
    }
}

static void upload(DrawQueue *queue, List list, FrameMemory memory) {
    if (memory.constants)
        slices_run(queue->pool, list.count, upload_slice,
                   &(Upload){queue->scene, list.draws, memory.constants});
}

void queue_upload_all(DrawQueue *queue, FrameMemory memory) {
    upload(queue, (List){queue->scene->draws, queue->scene->draw_count}, memory);
}

typedef struct {
    const Scene *scene;
    Sort order;
    const Draw *draws;
    const uint32_t *leaders; // Stand for the draws' objects, if set.
    const Draw *ranked;
    Draw *out;
} Ranking;

static void rank_slice(void *context, Slice slice) {
    const Ranking *job = context;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        uint32_t object = job->leaders ? job->leaders[i] : job->draws[i].object, rank = object;
        if (job->order != SORT_OFF)
            rank = (uint32_t)(scene_object(job->scene, object)->rows[2][3] * 0x1p24F);
        job->out[i] = (Draw){.key = job->order == SORT_BACK_TO_FRONT ? ~rank : rank, .object = i};
    }
}

static void gather_slice(void *context, Slice slice) {
    const Ranking *job = context;
    for (uint32_t i = slice.first; i < slice.end; i++)
        job->out[i] = job->draws[job->ranked[i].object];
}

// By depth; with SORT_OFF, back into the scene's order.
static List sort_by_place(DrawQueue *queue, List list, const uint32_t *leaders, Sort order) {
    uint64_t start = clock_now_ns();
    Draw *spare[2];
    spare_buffers(queue, list, spare);
    Ranking job = {queue->scene, order, list.draws, leaders, .out = spare[1]};
    slices_run(queue->pool, list.count, rank_slice, &job);
    job.ranked = radix_sort(queue->sorter, spare[1], list.count, UINT64_MAX, spare);
    job.out = spare[job.ranked == spare[0]];
    slices_run(queue->pool, list.count, gather_slice, &job);
    queue->sort_ns += clock_now_ns() - start;
    return (List){job.out, list.count};
}

static List sort_by_state(DrawQueue *queue, List list, StateKey mask) {
    uint64_t start = clock_now_ns();
    Draw *spare[2];
    spare_buffers(queue, list, spare);
    list.draws = radix_sort(queue->sorter, list.draws, list.count, mask, spare);
    queue->sort_ns += clock_now_ns() - start;
    return list;
}

static List order_and_batch(DrawQueue *queue, List list, SegmentKind kind, Batcher *batcher) {
    const Options *options = queue->options;
    Sort order = kind == SEGMENT_FREE      ? options->sort
                 : kind == SEGMENT_BLENDED ? SORT_BACK_TO_FRONT
                                           : SORT_OFF;
    bool merges = kind == SEGMENT_FREE && options->instancing;
    if (order == SORT_FRONT_TO_BACK || order == SORT_BACK_TO_FRONT)
        list = sort_by_place(queue, list, NULL, order);
    if (order == SORT_STATE || merges)
        list = sort_by_state(queue, list, queue->state_mask | (merges ? KEY_MESH : 0));
    if (!merges && !options_have(options, TRAIT_SHARES_INSTANCES))
        return list;

    // Merging sorted the list. Unless that was asked for, each batch returns to where its first object stood.
    bool restores = merges && order != SORT_STATE;
    Draw *spare[2];
    spare_buffers(queue, list, spare);
    batcher->merge_mask = merges ? queue->state_mask | KEY_MESH : 0;
    batcher->leaders = restores ? queue->leaders : NULL;
    list = (List){spare[0], batch_draws(queue->pool, batcher, list.draws, list.count, spare[0])};
    return restores ? sort_by_place(queue, list, queue->leaders, order) : list;
}

static List build_segment(DrawQueue *queue, size_t index, const Camera *camera, FrameMemory memory,
                          Batcher *batcher) {
    const Scene *scene = queue->scene;
    Segment segment = scene->segments[index];
    List list = {scene->draws + segment.first, segment.count};
    if (queue->buckets.buckets && segment.kind == SEGMENT_FREE) {
        upload(queue, list, memory);
        const uint32_t *ends = queue->buckets.segment_ends;
        uint32_t first = index ? ends[index - 1] : 0;
        return (List){queue->buckets.draws + first, ends[index] - first};
    }
    if (queue->options->cull || scene->varies) {
        CullRule rule = {scene, camera, queue->options->cull};
        list.count =
            cull_draws(queue->pool, rule, list.draws, list.count, queue->scratch[0], queue->scratch[1]);
        list.draws = queue->scratch[0];
    }
    upload(queue, list, memory);
    return order_and_batch(queue, list, segment.kind, batcher);
}

// The list twice: for depth alone, which needs no material, and then to be shaded where the depth is equal.
static void append_with_prepass(DrawQueue *queue, List list) {
    StateKey surfaces = arrlenu(queue->scene->surfaces);
    Draw *first = queue->joined + queue->count, *second = first + list.count;
    StateKey any_material = queue->scene->draws[0].key & KEY_MATERIAL;
    for (uint32_t i = 0; i < list.count; i++) {
        first[i] = second[i] = list.draws[i];
        StateKey depth_only = surfaces + queue->depth_stand_ins[key_pipeline(first[i].key)];
        first[i].key =
            (first[i].key & ~(KEY_PIPELINE | KEY_MATERIAL)) | any_material | depth_only << KEY_PIPELINE_SHIFT;
        second[i].key ^= KEY_DEPTH_WRITE | KEY_DEPTH_EQUAL;
    }
    queue->count += 2 * list.count;
}

void queue_build(DrawQueue *queue, const Camera *camera, FrameMemory memory) {
    const Scene *scene = queue->scene;
    size_t segments = arrlenu(scene->segments);
    Batcher batcher = {.instance_base = scene->object_count, .instance_list = memory.instance_list};
    queue->draws = queue->as_given ? scene->draws : queue->joined;
    queue->count = 0;
    queue->sort_ns = 0;
    for (size_t i = 0; i < segments; i++) {
        List list = build_segment(queue, i, camera, memory, &batcher);
        if (queue->options->prepass && scene->segments[i].kind == SEGMENT_FREE) {
            append_with_prepass(queue, list);
        } else {
            if (segments == 1)
                queue->draws = list.draws;
            else if (!queue->as_given)
                memcpy(queue->joined + queue->count, list.draws, list.count * sizeof(Draw));
            queue->count += list.count;
        }
        queue->pass_ends[scene->segments[i].pass] = queue->count;
    }
}
