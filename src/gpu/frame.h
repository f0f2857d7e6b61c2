// The inside of a Renderer, shared by the files that set a frame up and record it.
#pragma once

#include "draw/queue.h"
#include "draw/record_ranges.h"
#include "draw/ring.h"
#include "gpu/context.h"
#include "gpu/renderer.h"

#include <stdalign.h>

// One thread's part of one frame in flight. Arrays are growable ones, which frames use from the start.
typedef struct {
    VkCommandPool pool;
    VkCommandBuffer *buffers[2]; // By VkCommandBufferLevel.
    VkDescriptorSet ring_set;
    char *ring;                 // Its region of the ring.
    VkDeviceMemory ring_memory; // In place of that, with constants=map.
} Lane;

// What one frame in flight has to itself.
typedef struct {
    VkFence fence;
    VkDescriptorSet set, compute_set;
    Buffer camera, constants, slots, arguments;
    Buffer work; // Counters and arguments that compute shaders write.
    Lane *lanes;
    VkCommandBuffer *primaries; // For each piece, the buffer that it starts, if it starts one.
    bool recorded;
    uint64_t submit_start_ns;
} Slot;

typedef struct Recorder Recorder;
typedef void DrawLoop(Recorder *recorder, uint32_t first, uint32_t end);

// One thread's state while it records.
struct Recorder {
    alignas(CACHE_LINE_BYTES) const Renderer *renderer;
    const Slot *slot;
    Lane *lane;
    VkCommandBuffer commands;
    uint32_t buffers_used[2];
    uint32_t slice_first;
    StateKey bound; // NOTHING_BOUND in a new command buffer.
    uint64_t counts[COUNT_KINDS];
};

// No draw has either key. The second is a pipeline that covers the screen: opaque, and without depth.
#define NOTHING_BOUND (~(StateKey)0)
#define SCREEN_BOUND (~(KEY_BLEND | KEY_DEPTH))

struct Renderer {
    Gpu *gpu;
    const Options *options;
    const Scene *scene;
    Scope scope;
    ThreadPool *pool;

    CaseLayouts layouts;
    VkPipeline *pipelines;    // Indexed by a key's pipeline.
    PipelineOrder *postponed; // With prewarm off, an order for each of those, until all are in use.
    VkPipeline backdrop, lighting, cull, emit;
    VkDescriptorSet bindless_set;
    Ring ring;
    Buckets buckets;

    Slot slots[LIMIT_FRAMES_IN_FLIGHT];
    uint64_t submitted, retired;
    VkQueryPool timestamps; // Null if the queue has none.
    VkQueryPool statistics; // Set only while a frame is counted: one query for each piece.
    bool has_start_ticks;
    uint64_t last_start_ticks;
    double gpu_clock_ns;

    DrawLoop *loop;
    DrawQueue queue;
    RecordRange *pieces;
    uint32_t piece_count;
    VkCommandBuffer *secondaries; // For each piece.
    Slot *slot;                   // Being recorded.
    Recorder *recorders;
    Interval *thread_times; // NULL unless they are watched.
};

// How many submissions a frame of so many draws has when it is submitted in parts.
static inline uint32_t frame_split_submissions(const Renderer *renderer, uint32_t draws) {
    return MAX(renderer->options->submissions, (draws + SPLIT_DRAWS - 1) / SPLIT_DRAWS);
}

static inline uint32_t frame_most_pieces(const Renderer *renderer) {
    Options split = *renderer->options;
    split.submissions = frame_split_submissions(renderer, renderer->queue.capacity);
    return record_ranges_capacity(&split, renderer->scene->pass_count);
}

static inline bool piece_has_draws(const Renderer *renderer, uint32_t number) {
    const RecordRange *piece = &renderer->pieces[number];
    return piece->end > piece->first || (!number && renderer->backdrop);
}

// frame_memory.c: buffers, descriptor sets and command pools of each slot.
void frame_memory_create(Renderer *renderer);
void frame_memory_finish(Renderer *renderer);
// Indirect arguments from the list, and a replayed frame's ring.
void frame_memory_write_arguments(Renderer *renderer);
void frame_memory_refresh_ring(Renderer *renderer);

// frame_pipelines.c
void frame_pipelines_create(Renderer *renderer, View view);
void frame_pipelines_compile_postponed(Renderer *renderer);

// driven.c: culling and batching by compute shaders.
void driven_create(Renderer *renderer);
void driven_dispatch(Recorder *recorder);
void driven_draw(Recorder *recorder, uint32_t bucket_number);

// draw_loop.c: the loop that is measured.
DrawLoop *draw_loop_for(const Options *options);

// record.c: all of a frame's command buffers, from the renderer's list, into its slot.
void record_frame(Renderer *renderer, uint32_t submissions);
