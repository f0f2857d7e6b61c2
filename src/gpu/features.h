// Querying, enabling and naming device features, all from one table.
#pragma once

#include "gpu/feature_set.h"
#include "gpu/vulkan.h"

// What a physical device offers.
typedef struct {
    VkPhysicalDevice handle;
    uint32_t api_version; // The newest that both it and the instance have.
    const VkExtensionProperties *extensions;
    uint32_t extension_count;
    bool has_timestamps;
    uint32_t validation_release; // The last part of the validation layer's version; 0 if it is not active.
} FeatureSource;

FeatureSet features_query(const FeatureSource *source);

// Any of Vulkan's feature structures. VkPhysicalDeviceFeatures2 is the largest.
typedef VkPhysicalDeviceFeatures2 FeatureStructure;

// What VkDeviceCreateInfo needs. It points into itself.
typedef struct {
    FeatureStructure structures[FEATURE_COUNT]; // The first heads the chain.
    const char *extensions[FEATURE_COUNT];
    FeatureSet features; // All that these enable.
    uint32_t structure_count, extension_count;
} FeatureRequest;

// For these features, which the device has, and those that they need.
void features_request(FeatureSet wanted, uint32_t api_version, FeatureRequest *request);

// The code calls promoted commands by their extension's name. This points those names to the core's commands.
void features_load_promoted(VkDevice device);

// Those whose mere presence can change what a driver does for other cases.
FeatureSet features_that_alter_drivers(void);

// False, with the reason for a skip, if one of the needed features is not offered.
bool features_suffice(FeatureSet offered, FeatureSet needed, uint32_t validation_release, Error *reason);
// A line for each thing that cannot run: "method=multi: VK_EXT_multi_draw\n".
void features_list_lacking(FeatureSet offered, uint32_t validation_release, char *text, size_t size);
