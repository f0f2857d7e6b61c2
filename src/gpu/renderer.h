// Draws one case's frames. A Gpu has one renderer at a time.
#pragma once

#include "gpu/gpu.h"
#include "platform/cores.h"
#include "result/sample.h"
#include "scene/scene.h"

typedef struct Renderer Renderer;

// NVIDIA's driver waits for the GPU inside a submission of more than about 10,000 pipeline binds.
enum { SPLIT_DRAWS = 4096 };

typedef struct {
    uint64_t start_ns, end_ns;
} Interval;

// The clock at the borders between a frame's phases on the CPU.
typedef struct {
    uint64_t start_ns, prepared_ns, recorded_ns, submitted_ns;
    uint64_t sort_ns; // A duration, within preparing.
    uint64_t wait_ns; // A duration, within submitting: what is known to have gone to the GPU.
} CpuTimes;

typedef struct {
    uint64_t wait_ns;
    bool was_complete; // Before the wait began.
    const char *fault; // Why there is no GPU time, or NULL.
    double gpu_ns;
    double gpu_start_ns; // On the device's clock, from the renderer's first frame.
} GpuTimes;

typedef struct {
    uint64_t primitives, fragments;
} Statistics;

// The case is resolved and supported; it and the scene are borrowed.
Renderer *renderer_create(Gpu *gpu, const Case *spec, const Scene *scene, View view);
void renderer_destroy(Renderer *renderer);

bool renderer_sorts(const Renderer *renderer);
uint32_t renderer_in_flight(const Renderer *renderer);

// Prepares, records and submits a frame. Fewer than frames_in_flight must be in flight.
CpuTimes renderer_submit(Renderer *renderer, uint32_t frame);
// The same in submissions of at most SPLIT_DRAWS draws, each of which is complete before the next begins. A
// driver whose queue is too short for the whole frame then has no cause to wait. No frame is in flight before
// or after. `poll` is as for renderer_retire().
CpuTimes renderer_submit_in_parts(Renderer *renderer, uint32_t frame, bool poll);
// Whether the last frame had more draws than one such part.
bool renderer_can_split(const Renderer *renderer);
// Prepares and records a frame that is never submitted. No frame may be in flight.
CpuTimes renderer_rehearse(Renderer *renderer, uint32_t frame);
// Waits for the oldest frame in flight, which frees its part of the ring. With `poll` the core stays awake.
GpuTimes renderer_retire(Renderer *renderer, bool poll);
void renderer_drain(Renderer *renderer);

// Moves the threads to their cores for this step (platform/cores.h), and wakes those that spin.
void renderer_place_threads(Renderer *renderer, const CoreList *cores, uint32_t step);
// Lets the threads sleep until they are placed again, which leaves the cores to another process.
void renderer_rest_threads(Renderer *renderer);

// Of the frame last recorded: the commands, though not objects and triangles; and the passes with objects.
void renderer_counts(const Renderer *renderer, uint64_t counts[COUNT_KINDS]);
uint32_t renderer_object_passes(const Renderer *renderer);
// From now on, notes when each thread records. The array has one entry a thread, rewritten by each frame.
const Interval *renderer_watch_threads(Renderer *renderer);

// Draws a frame as any other, and reads its RGBA8 pixels back.
void renderer_capture(Renderer *renderer, uint32_t frame, uint8_t *pixels);
// Draws a frame with queries around its draws. False if the device does not count.
bool renderer_count(Renderer *renderer, uint32_t frame, Statistics *statistics);
