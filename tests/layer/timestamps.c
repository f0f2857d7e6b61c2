// Timestamps as other GPUs give them. The driver below is taken to count nanoseconds, as lavapipe does.
#include "layer.h"

#include <inttypes.h>
#include <string.h>

enum { NARROW_BITS = 36 };
static const float SCALED_PERIOD_NS = 52.083332F;

static bool kind_is(const char *kind) {
    return !strcmp(config.timestamps, kind);
}

void timestamps_edit_limits(VkPhysicalDeviceLimits *limits) {
    if (kind_is("absent"))
        limits->timestampComputeAndGraphics = VK_FALSE;
    if (kind_is("scaled"))
        limits->timestampPeriod = SCALED_PERIOD_NS;
}

static void edit_family(VkQueueFamilyProperties *family) {
    family->timestampValidBits = kind_is("absent") ? 0
                                 : kind_is("wrap") ? NARROW_BITS
                                                   : family->timestampValidBits;
}

void hook_GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                 VkQueueFamilyProperties *families) {
    next.GetPhysicalDeviceQueueFamilyProperties(physical, count, families);
    for (uint32_t i = 0; families && i < *count; i++)
        edit_family(&families[i]);
}

void hook_GetPhysicalDeviceQueueFamilyProperties2(VkPhysicalDevice physical, uint32_t *count,
                                                  VkQueueFamilyProperties2 *families) {
    next.GetPhysicalDeviceQueueFamilyProperties2(physical, count, families);
    for (uint32_t i = 0; families && i < *count; i++)
        edit_family(&families[i].queueFamilyProperties);
}

VkResult hook_CreateQueryPool(VkDevice device, const VkQueryPoolCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkQueryPool *pool) {
    VkResult result = next.CreateQueryPool(device, info, allocator, pool);
    if (result == VK_SUCCESS)
        TRACKED(*pool)->is_timestamps = info->queryType == VK_QUERY_TYPE_TIMESTAMP;
    return result;
}

static uint64_t *stamp_at(void *data, VkDeviceSize stride, uint32_t index) {
    return (uint64_t *)((char *)data + index * stride);
}

VkResult hook_GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                  size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    static int64_t reads;
    static uint64_t wraps_at_ns;
    VkResult result = next.GetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    for (size_t i = 0;
         !TRACKED(pool)->is_timestamps && config.count_percent >= 0 && i < size / sizeof(uint64_t); i++)
        ((uint64_t *)data)[i] = ((uint64_t *)data)[i] * (uint64_t)config.count_percent / 100;
    if (result != VK_SUCCESS || !TRACKED(pool)->is_timestamps || !(flags & VK_QUERY_RESULT_64_BIT))
        return result;
    uint64_t start_ns = *stamp_at(data, stride, 0), end_ns = *stamp_at(data, stride, count - 1);
    log_event("gpu_time", ",\"ns\":%" PRIu64, end_ns - start_ns);
    if (++reads == 1 || reads == config.wrap_at_read)
        wraps_at_ns = start_ns + 100;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *stamp = stamp_at(data, stride, i);
        if (kind_is("zero") || (config.bad_read_every > 0 && reads % config.bad_read_every == 0))
            *stamp = 0;
        if (kind_is("scaled"))
            *stamp = (uint64_t)((double)*stamp / SCALED_PERIOD_NS);
        if (kind_is("wrap"))
            *stamp = (*stamp - wraps_at_ns) & ((UINT64_C(1) << NARROW_BITS) - 1);
    }
    return result;
}
