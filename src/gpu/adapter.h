// A physical device, and what it can do.
#pragma once

#include "gpu/instance.h"
#include "result/device.h"

// What a case may need beyond Vulkan 1.1.
typedef enum {
    FEATURE_MULTI_DRAW,
    FEATURE_INDIRECT,
    FEATURE_INDIRECT_COUNT,
    FEATURE_BINDLESS,
    FEATURE_FP16,
    FEATURE_TESSELLATION,
    FEATURE_BC,
    FEATURE_ETC2,
    FEATURE_ASTC,
    FEATURE_STATISTICS,
    FEATURE_FRAGMENT_ATOMICS,
    FEATURE_TIMESTAMPS,
    FEATURE_COUNT,
} Feature;

typedef struct {
    VkPhysicalDevice handle;
    DeviceInfo info;
    bool has[FEATURE_COUNT];
    bool portability_subset, swapchain;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize largest_allocation;
    uint32_t most_multi_draws;
    uint32_t queue_family, timestamp_bits;
    VkFormat depth_format;
} Adapter;

// Those with Vulkan 1.1 and a graphics queue, as a growable array (base/containers.h). False if none.
bool adapters_list(const Instance *instance, Adapter **adapters, Error *error);

// `wanted` is an index, a part of a name, or NULL for the best. NULL, with the choices, if it picks none.
const Adapter *adapters_pick(const Adapter *adapters, const char *wanted, Error *error);

// What Vulkan calls the feature.
const char *feature_name(Feature feature);
