// GPU time of each frame in flight, from a pair of timestamps.
#pragma once

#include "gpu/scope.h"

typedef struct {
    const Device *device;
    VkQueryPool pool; // Null if the queue has no timestamps.
    bool has_read;
    uint64_t last_start_ticks;
    double clock_ns;
} FrameTimer;

typedef struct {
    const char *fault; // Why there is no time, or NULL.
    double ns;
    double start_ns; // On the device's clock, from the timer's first frame.
} FrameSpan;

FrameTimer frame_timer_create(Scope *scope, uint32_t frames_in_flight);

// Outside a render pass. Both wait for the work before them, so the previous frame's tail is left out.
void frame_timer_start(const FrameTimer *timer, VkCommandBuffer commands, uint32_t frame);
void frame_timer_stop(const FrameTimer *timer, VkCommandBuffer commands, uint32_t frame);

// For a frame that is complete, and was submitted `longest_ns` ago.
FrameSpan frame_timer_read(FrameTimer *timer, uint32_t frame, uint64_t longest_ns);

// Whether the driver must have waited for the GPU within a submission that took `submit_ns`.
static inline bool frame_span_was_waited_for(FrameSpan span, bool was_complete_on_return,
                                             uint64_t submit_ns) {
    return was_complete_on_return && !span.fault && span.ns < (double)submit_ns;
}
