// Draws one case's frames. A device has one renderer at a time.
#pragma once

#include "platform/cores.h"
#include "render/frame_commands.h"

typedef struct Renderer Renderer;

// NVIDIA's driver waits for the GPU inside a submission of more than about 10,000 pipeline binds.
enum { SPLIT_DRAWS = 4096 };

// The clock at the borders between a frame's phases on the CPU.
typedef struct {
    uint64_t start_ns, prepared_ns, recorded_ns, submitted_ns;
    uint64_t sort_ns; // A duration, within preparing.
    uint64_t wait_ns; // A duration, within submitting: what is known to have gone to the GPU.
} CpuTimes;

typedef struct {
    uint64_t wait_ns;
    bool was_complete; // Before the wait began.
    FrameSpan span;
} GpuTimes;

// The case is resolved and supported; it and the scene are borrowed.
Renderer *renderer_create(Resources *resources, const Case *spec, const Scene *scene, View view);
void renderer_destroy(Renderer *renderer);

bool renderer_sorts(const Renderer *renderer);
uint32_t renderer_in_flight(const Renderer *renderer);

// Prepares, records and submits the scene's frame number `pose`. Fewer than frames_in_flight must be in
// flight.
CpuTimes renderer_submit(Renderer *renderer, uint32_t pose);
// The same in submissions of at most SPLIT_DRAWS draws, each of which is complete before the next begins. A
// driver whose queue is too short for the whole frame then has no cause to wait. No frame is in flight before
// or after. `poll` is as for renderer_retire().
CpuTimes renderer_submit_in_parts(Renderer *renderer, uint32_t pose, bool poll);
// Whether the last frame had more draws than one such part.
bool renderer_can_split(const Renderer *renderer);
// Prepares and records a frame that is never submitted. No frame may be in flight.
CpuTimes renderer_rehearse(Renderer *renderer, uint32_t pose);
// Waits for the oldest frame in flight, which frees its part of the ring. With `poll` the core stays awake.
GpuTimes renderer_retire(Renderer *renderer, bool poll);
void renderer_drain(Renderer *renderer);

// Moves the threads to their cores for this step (platform/cores.h), and wakes those that spin.
void renderer_place_threads(Renderer *renderer, const CoreList *cores, uint32_t step);
// Lets the threads sleep until they are placed again, which leaves the cores to another process.
void renderer_rest_threads(Renderer *renderer);

ThreadPool *renderer_threads(const Renderer *renderer);
// For what was recorded, and by which thread when.
FrameCommands *renderer_commands(const Renderer *renderer);

// Draws a frame as any other, and reads its RGBA8 pixels back.
void renderer_capture(Renderer *renderer, uint32_t pose, uint8_t *pixels);
// Draws a frame with queries around its draws. False if the device does not count.
bool renderer_count(Renderer *renderer, uint32_t pose, Statistics *statistics);
