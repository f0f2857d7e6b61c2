#include "gpu/frame_timer.h"

#include "gpu/ticks.h"

FrameTimer frame_timer_create(Scope *scope, uint32_t frames_in_flight) {
    FrameTimer timer = {.device = scope->device};
    if (scope->device->adapter.features & FEATURE(TIMESTAMPS))
        timer.pool = scope_query_pool(scope, VK_QUERY_TYPE_TIMESTAMP, 2 * frames_in_flight, 0);
    return timer;
}

void frame_timer_start(const FrameTimer *timer, VkCommandBuffer commands, uint32_t frame) {
    if (!timer->pool)
        return;
    vkCmdResetQueryPool(commands, timer->pool, 2 * frame, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool, 2 * frame);
}

void frame_timer_stop(const FrameTimer *timer, VkCommandBuffer commands, uint32_t frame) {
    if (timer->pool)
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool, 2 * frame + 1);
}

FrameSpan frame_timer_read(FrameTimer *timer, uint32_t frame, uint64_t longest_ns) {
    const Device *device = timer->device;
    if (!timer->pool)
        return (FrameSpan){.fault = "the graphics queue has no timestamps"};
    uint64_t ticks[2] = {0};
    VkResult result = vkGetQueryPoolResults(device->handle, timer->pool, 2 * frame, 2, sizeof ticks, ticks,
                                            sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    if (result == VK_NOT_READY)
        return (FrameSpan){.fault = "the driver did not write its timestamps"};
    vulkan_check(result, "vkGetQueryPoolResults");
    uint32_t bits = device->adapter.timestamp_bits;
    float period = device->adapter.limits.timestampPeriod;
    double ns = ticks_elapsed_ns(ticks[0], ticks[1], bits, period);
    if (!(ns > 0))
        return (FrameSpan){.fault = "the driver's timestamps are zero or do not advance"};
    // The allowance is for two clocks that tick at slightly different rates.
    if (ns > 1.05 * (double)longest_ns + 1e5)
        return (FrameSpan){.fault = "the driver's timestamps span more than the whole frame took"};
    if (timer->has_read)
        timer->clock_ns += ticks_elapsed_ns(timer->last_start_ticks, ticks[0], bits, period);
    timer->has_read = true;
    timer->last_start_ticks = ticks[0];
    return (FrameSpan){.ns = ns, .start_ns = timer->clock_ns};
}
