// A physical device, and what it can do.
#pragma once

#include "gpu/instance.h"
#include "result/device.h"

enum { MOST_ADAPTERS = 64 };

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
    uint32_t vendor_id;
    VkDriverId driver_kind; // 0 if the driver does not say.
    uint32_t queue_family, timestamp_bits;
    VkFormat depth_format;
} Adapter;

// Every device, as a growable array (base/containers.h). One that is `unusable` has little more than its
// name. False, with the cause, unless some device is usable.
bool adapters_list(const Instance *instance, Adapter **adapters, Error *error);

// Names each unusable one, with its cause; empty if there is none.
Error adapters_passed_over(const Adapter *adapters);

// What Vulkan calls the feature.
const char *feature_name(Feature feature);
