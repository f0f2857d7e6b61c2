// Turns a scene into one frame's list of draws: cull, upload, sort and batch. Patterns, sorting and
// instancing all end here, as data, so that one loop can record them.
#pragma once

#include "draw/buckets.h"
#include "draw/radix_sort.h"

// The device's memory for one frame, which is only written. `constants` is NULL unless each frame uploads
// them.
typedef struct {
    char *constants;
    uint32_t *instance_list;
} FrameMemory;

typedef struct {
    // The frame's list, good until the next queue_build(). A draw's `object` is its first instance index.
    const Draw *draws;
    uint32_t count;
    uint32_t *part_ends; // For each of the scene's parts.
    // The same for the parts that are kept, which are empty in the frame's list.
    Draw *kept;
    uint32_t *kept_ends;
    bool sorts, keeps_parts;
    bool lists_instances; // The CPU fills FrameMemory's instance list.
    uint64_t sort_ns;

    uint32_t capacity;   // No list is longer.
    Buckets buckets;     // Empty unless the method is GPU-driven.
    StateKey state_mask; // The part of a key that needs a bind.

    const Scene *scene;
    const Options *options;
    ThreadPool *pool;
    RadixSorter *sorter;
    bool as_given; // No step changes the scene's own list.
    Draw *joined, *scratch[3];
    uint32_t *leaders;
    uint32_t *depth_stand_ins; // For each surface, the one that the prepass draws it with.
} DrawQueue;

// Borrows all that it is given. `most_batches` is as in a BucketRule.
// With a prepass, pipeline n + the scene's number of surfaces is the depth-only form of pipeline n.
void queue_init(DrawQueue *queue, const Scene *scene, const Options *options, ThreadPool *pool,
                uint32_t most_batches);
void queue_finish(DrawQueue *queue);

// One past the highest pipeline number of a list.
uint32_t queue_program_count(const DrawQueue *queue);

// A frame that `replays` its kept parts makes no list of them.
void queue_build(DrawQueue *queue, const Camera *camera, FrameMemory memory, bool replays);
// For a frame that replays an earlier list: only the constants are written again.
void queue_upload_all(DrawQueue *queue, FrameMemory memory);
