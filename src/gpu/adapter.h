// A physical device, and what it can do.
#pragma once

#include "gpu/features.h"
#include "gpu/instance.h"
#include "result/device.h"

enum { MOST_ADAPTERS = 64 };

typedef struct {
    VkPhysicalDevice handle;
    DeviceInfo info;
    uint32_t api_version; // The newest that both it and the instance have.
    FeatureSet features;
    uint32_t validation_release; // As in a FeatureSource.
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

// Fills a structure of an extension's properties, whose sType is set. The adapter must have the extension.
void adapter_properties(const Adapter *adapter, void *structure);

// Names each unusable one, with its cause; empty if there is none.
Error adapters_passed_over(const Adapter *adapters);
