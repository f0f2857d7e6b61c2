// Hides extensions and features, and lowers limits.
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    VkStructureType owner;
    size_t offset;
} Feature;

#define FEATURE(type, owner, name)                                                                           \
    { #name, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##owner, offsetof(VkPhysicalDevice##type, name) }
#define CORE(name)                                                                                           \
    {                                                                                                        \
#name, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,                                                 \
            offsetof(VkPhysicalDeviceFeatures2, features.name)                                               \
    }
#define PROMOTED(type, owner, name)                                                                          \
    FEATURE(type, owner, name), FEATURE(Vulkan12Features, VULKAN_1_2_FEATURES, name)
#define INDEXING(name) PROMOTED(DescriptorIndexingFeatures, DESCRIPTOR_INDEXING_FEATURES, name)

static const Feature features[] = {
    CORE(tessellationShader),
    CORE(multiDrawIndirect),
    CORE(drawIndirectFirstInstance),
    CORE(pipelineStatisticsQuery),
    CORE(inheritedQueries),
    CORE(fragmentStoresAndAtomics),
    CORE(textureCompressionBC),
    CORE(textureCompressionETC2),
    CORE(textureCompressionASTC_LDR),
    CORE(shaderSampledImageArrayDynamicIndexing),
    INDEXING(runtimeDescriptorArray),
    INDEXING(shaderSampledImageArrayNonUniformIndexing),
    PROMOTED(ShaderFloat16Int8Features, SHADER_FLOAT16_INT8_FEATURES, shaderFloat16),
    FEATURE(Vulkan12Features, VULKAN_1_2_FEATURES, drawIndirectCount),
    FEATURE(MultiDrawFeaturesEXT, MULTI_DRAW_FEATURES_EXT, multiDraw),
    FEATURE(ShaderDrawParametersFeatures, SHADER_DRAW_PARAMETERS_FEATURES, shaderDrawParameters),
    FEATURE(Vulkan11Features, VULKAN_1_1_FEATURES, shaderDrawParameters),
};

// What follows `name` in a list with commas; NULL if no item has that name.
static const char *find_item(const char *list, const char *name) {
    for (const char *item = list; *item; item += strspn(item, ",")) {
        size_t length = strcspn(item, ",=");
        if (length == strlen(name) && !strncmp(item, name, length))
            return item + length;
        item += strcspn(item, ",");
    }
    return NULL;
}

uint64_t limit_of(const char *name, uint64_t otherwise) {
    const char *rest = find_item(config.limits, name);
    return rest && *rest == '=' ? strtoull(rest + 1, NULL, 10) : otherwise;
}

// Whether a hidden feature is on anywhere in the chain; `clear` also turns it off.
static bool find_hidden(const void *chain, bool clear) {
    bool found = false;
    for (const VkBaseInStructure *link = chain; link; link = link->pNext) {
        for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
            if (link->sType != features[i].owner || !find_item(config.hide, features[i].name))
                continue;
            VkBool32 *flag = (VkBool32 *)((char *)link + features[i].offset);
            found = found || *flag;
            if (clear)
                *flag = VK_FALSE;
        }
    }
    return found;
}

void log_device(const VkDeviceCreateInfo *info) {
    char enabled[4096] = "";
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        snprintf(enabled + strlen(enabled), sizeof enabled - strlen(enabled), ",\"%s\"",
                 info->ppEnabledExtensionNames[i]);
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext)
        for (const Feature *row = features; row < features + sizeof features / sizeof *features; row++)
            if (link->sType == row->owner && *(const VkBool32 *)((const char *)link + row->offset))
                snprintf(enabled + strlen(enabled), sizeof enabled - strlen(enabled), ",\"%s\"", row->name);
    log_event("device", ",\"enabled\":[%s]", enabled + (*enabled != 0));
}

VkResult refuse_hidden(const VkDeviceCreateInfo *info) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (find_item(config.hide, info->ppEnabledExtensionNames[i]))
            return VK_ERROR_EXTENSION_NOT_PRESENT;
    VkPhysicalDeviceFeatures2 asked = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                       .pNext = (void *)info->pNext};
    if (info->pEnabledFeatures)
        asked.features = *info->pEnabledFeatures;
    return find_hidden(&asked, false) ? VK_ERROR_FEATURE_NOT_PRESENT : VK_SUCCESS;
}

void hook_GetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *offered) {
    next.GetPhysicalDeviceFeatures2(physical, offered);
    find_hidden(offered, true);
}

void hook_GetPhysicalDeviceFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *offered) {
    VkPhysicalDeviceFeatures2 whole = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    next.GetPhysicalDeviceFeatures(physical, &whole.features);
    find_hidden(&whole, true);
    *offered = whole.features;
}

VkResult hook_EnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                 uint32_t *count, VkExtensionProperties *extensions) {
    uint32_t total = 0, shown = 0;
    VkResult result = next.EnumerateDeviceExtensionProperties(physical, layer, &total, NULL);
    VkExtensionProperties *all = calloc(total + 1, sizeof *all);
    if (result == VK_SUCCESS)
        result = next.EnumerateDeviceExtensionProperties(physical, layer, &total, all);
    for (uint32_t i = 0; result == VK_SUCCESS && i < total; i++) {
        if (find_item(config.hide, all[i].extensionName))
            continue;
        if (!extensions)
            shown++;
        else if (shown < *count)
            extensions[shown++] = all[i];
        else
            result = VK_INCOMPLETE;
    }
    free(all);
    *count = shown;
    return result;
}

#define REPLACE(owner, name) (owner)->name = (__typeof__((owner)->name))limit_of(#name, (owner)->name)

static void edit_properties(VkPhysicalDeviceProperties *properties) {
    uint32_t minor = (uint32_t)limit_of("apiMinorVersion", VK_API_VERSION_MINOR(properties->apiVersion));
    properties->apiVersion = VK_MAKE_API_VERSION(0, 1, minor, VK_API_VERSION_PATCH(properties->apiVersion));
    REPLACE(properties, deviceType);
    REPLACE(properties, vendorID);
    *properties->pipelineCacheUUID = (uint8_t)limit_of("pipelineCacheUUID", *properties->pipelineCacheUUID);
    VkPhysicalDeviceLimits *limits = &properties->limits;
    REPLACE(limits, minUniformBufferOffsetAlignment);
    REPLACE(limits, minStorageBufferOffsetAlignment);
    REPLACE(limits, nonCoherentAtomSize);
    REPLACE(limits, bufferImageGranularity);
    REPLACE(limits, maxUniformBufferRange);
    REPLACE(limits, maxStorageBufferRange);
    REPLACE(limits, maxPushConstantsSize);
    REPLACE(limits, maxMemoryAllocationCount);
    REPLACE(limits, maxSamplerAllocationCount);
    REPLACE(limits, maxBoundDescriptorSets);
    REPLACE(limits, maxPerStageDescriptorSampledImages);
    REPLACE(limits, maxDrawIndirectCount);
    REPLACE(limits, maxImageDimension2D);
    REPLACE(limits, maxFramebufferWidth);
    REPLACE(limits, maxFramebufferHeight);
    REPLACE(limits, maxTessellationGenerationLevel);
    REPLACE(limits, framebufferColorSampleCounts);
    timestamps_edit_limits(limits);
}

void hook_GetPhysicalDeviceProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties) {
    next.GetPhysicalDeviceProperties(physical, properties);
    edit_properties(properties);
}

void hook_GetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *properties) {
    next.GetPhysicalDeviceProperties2(physical, properties);
    edit_properties(&properties->properties);
    for (VkBaseOutStructure *link = properties->pNext; link; link = link->pNext)
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_PROPERTIES_EXT)
            REPLACE((VkPhysicalDeviceMultiDrawPropertiesEXT *)link, maxMultiDrawCount);
        else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES)
            REPLACE((VkPhysicalDeviceDriverProperties *)link, driverID);
}
