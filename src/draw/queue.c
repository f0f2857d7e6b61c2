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

static bool lists_instances(const DrawQueue *queue, const Segment *segment) {
    return !scene_segment_is_driven(queue->scene, segment) &&
           (queue->options->instancing ||
            method_traits(queue->scene->parts[segment->part].method) & TRAIT_SHARES_INSTANCES);
}

void queue_init(DrawQueue *queue, const Scene *scene, const Options *options, ThreadPool *pool,
                uint32_t most_batches) {
    *queue = (DrawQueue){
        .part_ends = memory_alloc(arrlenu(scene->parts), sizeof(uint32_t)),
        .kept_ends = memory_alloc(arrlenu(scene->parts), sizeof(uint32_t)),
        .capacity = scene->draw_count + (options->prepass ? scene->object_count : 0),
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
        queue->depth_stand_ins = surfaces_find_stand_ins(scene->surfaces, surfaces_have_same_depth);
    uint32_t longest = 0, kept = 0;
    for (const Segment *segment = scene->segments; segment < scene->segments + arrlenu(scene->segments);
         segment++) {
        queue->sorts |= segment->kind == SEGMENT_BLENDED ||
                        (segment->kind == SEGMENT_FREE && !scene_segment_is_driven(scene, segment) &&
                         (options->sort != SORT_OFF || options->instancing));
        queue->lists_instances |= lists_instances(queue, segment);
        longest = MAX(longest, segment->count);
        kept += scene->parts[segment->part].is_kept ? segment->count : 0;
    }
    queue->as_given = !queue->sorts && !options->cull && !scene->varies && !gpu_driven && !options->prepass &&
                      !queue->lists_instances && !kept;
    queue->keeps_parts = kept;
    queue->joined = memory_alloc_aligned(queue->capacity, sizeof(Draw));
    queue->kept = memory_alloc_aligned((size_t)kept * (options->prepass ? 2 : 1), sizeof(Draw));
    for (size_t i = 0; i < COUNT_OF(queue->scratch); i++)
        queue->scratch[i] = memory_alloc_aligned(longest, sizeof(Draw));
}

void queue_finish(DrawQueue *queue) {
    buckets_finish(&queue->buckets);
    radix_destroy(queue->sorter);
    free(queue->part_ends);
    memory_free_aligned(queue->kept);
    free(queue->kept_ends);
    memory_free_aligned(queue->leaders);
    arrfree(queue->depth_stand_ins);
    memory_free_aligned(queue->joined);
    for (size_t i = 0; i < COUNT_OF(queue->scratch); i++)
        memory_free_aligned(queue->scratch[i]);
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

static List all_of(const Scene *scene, const Segment *segment) {
    return (List){scene->draws + segment->first, segment->count};
}

// A shadow view draws no object that the main view does not.
static void upload(DrawQueue *queue, const Segment *segment, List list, FrameMemory memory) {
    if (memory.constants && !scene_part_is_shadow(queue->scene, segment->part))
        slices_run(queue->pool, list.count, upload_slice,
                   &(Upload){queue->scene, list.draws, memory.constants});
}

void queue_upload_all(DrawQueue *queue, FrameMemory memory) {
    const Scene *scene = queue->scene;
    for (const Segment *segment = scene->segments;
         memory.constants && segment < scene->segments + arrlenu(scene->segments); segment++)
        upload(queue, segment, all_of(scene, segment), memory);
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

static List order_and_batch(DrawQueue *queue, List list, const Segment *segment, FrameMemory memory) {
    const Options *options = queue->options;
    Sort order = segment->kind == SEGMENT_FREE      ? options->sort
                 : segment->kind == SEGMENT_BLENDED ? SORT_BACK_TO_FRONT
                                                    : SORT_OFF;
    // Where order matters, only neighbours merge: a draw's instances are drawn one after another.
    bool gathers = segment->kind == SEGMENT_FREE && options->instancing;
    if (order == SORT_FRONT_TO_BACK || order == SORT_BACK_TO_FRONT)
        list = sort_by_place(queue, list, NULL, order);
    if (order == SORT_STATE || gathers)
        list = sort_by_state(queue, list, queue->state_mask | (gathers ? KEY_MESH : 0));
    if (!lists_instances(queue, segment))
        return list;

    // Gathering sorted the list. Unless that was asked for, each batch returns to where its first object
    // stood.
    bool restores = gathers && order != SORT_STATE;
    Draw *spare[2];
    spare_buffers(queue, list, spare);
    Batcher batcher = {.merge_mask = options->instancing ? queue->state_mask | KEY_MESH : 0,
                       .instance_base = queue->scene->object_count,
                       .instance_list = memory.instance_list,
                       .first_entry = segment->first_instance,
                       .leaders = restores ? queue->leaders : NULL};
    list = (List){spare[0], batch_draws(queue->pool, &batcher, list.draws, list.count, spare[0])};
    return restores ? sort_by_place(queue, list, queue->leaders, order) : list;
}

static List build_segment(DrawQueue *queue, const Segment *segment, const Camera *camera,
                          FrameMemory memory) {
    const Scene *scene = queue->scene;
    List list = all_of(scene, segment);
    if (scene_segment_is_driven(scene, segment)) {
        upload(queue, segment, list, memory);
        const uint32_t *end = &queue->buckets.segment_ends[segment - scene->segments];
        uint32_t first = segment == scene->segments ? 0 : end[-1];
        return (List){queue->buckets.draws + first, *end - first};
    }
    CullRule rule = cull_rule(scene, camera, queue->options, segment);
    if (rule.against_view || scene->varies) {
        list.count =
            cull_draws(queue->pool, rule, list.draws, list.count, queue->scratch[0], queue->scratch[1]);
        list.draws = queue->scratch[0];
    }
    upload(queue, segment, list, memory);
    return order_and_batch(queue, list, segment, memory);
}

// The list twice: for depth alone, which needs no material, and then to be shaded where the depth is equal.
static void write_with_prepass(const DrawQueue *queue, List list, Draw *first) {
    StateKey surfaces = arrlenu(queue->scene->surfaces);
    Draw *second = first + list.count;
    StateKey any_material = queue->scene->draws[0].key & KEY_MATERIAL;
    for (uint32_t i = 0; i < list.count; i++) {
        first[i] = second[i] = list.draws[i];
        StateKey depth_only = surfaces + queue->depth_stand_ins[key_pipeline(first[i].key)];
        first[i].key =
            (first[i].key & ~(KEY_PIPELINE | KEY_MATERIAL)) | any_material | depth_only << KEY_PIPELINE_SHIFT;
        second[i].key ^= KEY_DEPTH_WRITE | KEY_DEPTH_EQUAL;
    }
}

// Gives the number of draws. The only segment of a frame is left where it is.
static uint32_t place_segment(DrawQueue *queue, const Segment *segment, List list, Draw *place) {
    const Scene *scene = queue->scene;
    if (queue->options->prepass && segment->kind == SEGMENT_FREE &&
        !scene_part_is_shadow(scene, segment->part)) {
        write_with_prepass(queue, list, place);
        return 2 * list.count;
    }
    if (arrlenu(scene->segments) == 1)
        queue->draws = list.draws;
    else if (!queue->as_given)
        memcpy(place, list.draws, list.count * sizeof(Draw));
    return list.count;
}

void queue_build(DrawQueue *queue, const Camera *camera, FrameMemory memory, bool replays) {
    const Scene *scene = queue->scene;
    uint32_t kept = 0;
    queue->draws = queue->as_given ? scene->draws : queue->joined;
    queue->count = 0;
    queue->sort_ns = 0;
    for (const Segment *segment = scene->segments; segment < scene->segments + arrlenu(scene->segments);
         segment++) {
        if (!scene->parts[segment->part].is_kept)
            queue->count += place_segment(queue, segment, build_segment(queue, segment, camera, memory),
                                          queue->joined + queue->count);
        else if (!replays)
            kept += place_segment(queue, segment, build_segment(queue, segment, camera, memory),
                                  queue->kept + kept);
        else
            upload(queue, segment, all_of(scene, segment), memory);
        queue->part_ends[segment->part] = queue->count;
        queue->kept_ends[segment->part] = kept;
    }
}
