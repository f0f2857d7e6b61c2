#include "gpu/adapter.h"

#include "base/containers.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *use, *name;
} features[FEATURE_COUNT] = {
    [FEATURE_MULTI_DRAW] = {"method=multi", "VK_EXT_multi_draw with shaderDrawParameters"},
    [FEATURE_INDIRECT] = {"method=indirect", "multiDrawIndirect with drawIndirectFirstInstance"},
    [FEATURE_INDIRECT_COUNT] = {"method=gpu", "VK_KHR_draw_indirect_count"},
    [FEATURE_BINDLESS] = {"bindless", "VK_EXT_descriptor_indexing"},
    [FEATURE_FP16] = {"precision=fp16,mixed", "shaderFloat16"},
    [FEATURE_TESSELLATION] = {"tessellation", "tessellationShader"},
    [FEATURE_BC] = {"texture_format=bc1", "textureCompressionBC"},
    [FEATURE_ETC2] = {"texture_format=etc2", "textureCompressionETC2"},
    [FEATURE_ASTC] = {"texture_format=astc", "textureCompressionASTC_LDR"},
    [FEATURE_STATISTICS] = {"overdraw and the count of primitives", "pipelineStatisticsQuery"},
    [FEATURE_FRAGMENT_ATOMICS] = {"view=order", "fragmentStoresAndAtomics"},
    [FEATURE_TIMESTAMPS] = {"GPU time", "timestamps on the graphics queue"},
};

const char *feature_name(Feature feature) {
    return features[feature].name;
}

static bool find_queue(Adapter *adapter) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    // Vulkan promises such a family on any device that has graphics.
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & wanted) == wanted) {
            adapter->queue_family = i;
            adapter->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    return false;
}

static void find_features(Adapter *adapter, const VkExtensionProperties *extensions, uint32_t count) {
    VkPhysicalDeviceFeatures2 all = {STYPE(PHYSICAL_DEVICE_FEATURES_2)};
    VkPhysicalDeviceShaderDrawParametersFeatures parameters = {
        STYPE(PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES)};
    VkPhysicalDeviceMultiDrawFeaturesEXT multi = {STYPE(PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT)};
    VkPhysicalDeviceDescriptorIndexingFeatures indexing = {
        STYPE(PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES)};
    VkPhysicalDeviceShaderFloat16Int8Features half = {STYPE(PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES)};
    vulkan_chain_if(true, &all, &parameters);
    vulkan_chain_if(vulkan_has_extension(extensions, count, VK_EXT_MULTI_DRAW_EXTENSION_NAME), &all, &multi);
    vulkan_chain_if(vulkan_has_extension(extensions, count, VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME), &all,
                    &indexing);
    vulkan_chain_if(vulkan_has_extension(extensions, count, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME), &all,
                    &half);
    vkGetPhysicalDeviceFeatures2(adapter->handle, &all);

    const VkPhysicalDeviceFeatures *core = &all.features;
    bool *has = adapter->has;
    has[FEATURE_MULTI_DRAW] = multi.multiDraw && parameters.shaderDrawParameters;
    has[FEATURE_INDIRECT] = core->multiDrawIndirect && core->drawIndirectFirstInstance;
    has[FEATURE_INDIRECT_COUNT] =
        vulkan_has_extension(extensions, count, VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME);
    has[FEATURE_BINDLESS] =
        indexing.runtimeDescriptorArray && indexing.shaderSampledImageArrayNonUniformIndexing;
    has[FEATURE_FP16] = half.shaderFloat16;
    has[FEATURE_TESSELLATION] = core->tessellationShader;
    has[FEATURE_BC] = core->textureCompressionBC;
    has[FEATURE_ETC2] = core->textureCompressionETC2;
    has[FEATURE_ASTC] = core->textureCompressionASTC_LDR;
    has[FEATURE_STATISTICS] = core->pipelineStatisticsQuery;
    has[FEATURE_FRAGMENT_ATOMICS] = core->fragmentStoresAndAtomics;
    has[FEATURE_TIMESTAMPS] = adapter->timestamp_bits > 0;
    adapter->portability_subset = vulkan_has_extension(extensions, count, "VK_KHR_portability_subset");
    adapter->swapchain = vulkan_has_extension(extensions, count, VK_KHR_SWAPCHAIN_EXTENSION_NAME);

    for (size_t i = 0, used = 0; i < FEATURE_COUNT; i++, used = strlen(adapter->info.lacks))
        if (!has[i])
            snprintf(adapter->info.lacks + used, sizeof adapter->info.lacks - used, "%s: %s\n",
                     features[i].use, features[i].name);
}

static void find_properties(Adapter *adapter, const VkExtensionProperties *extensions, uint32_t count) {
    VkPhysicalDeviceProperties2 all = {STYPE(PHYSICAL_DEVICE_PROPERTIES_2)};
    VkPhysicalDeviceMaintenance3Properties maintenance = {STYPE(PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES)};
    VkPhysicalDeviceDriverProperties driver = {STYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES)};
    VkPhysicalDeviceMultiDrawPropertiesEXT multi = {STYPE(PHYSICAL_DEVICE_MULTI_DRAW_PROPERTIES_EXT)};
    vulkan_chain_if(true, &all, &maintenance);
    vulkan_chain_if(vulkan_has_extension(extensions, count, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME), &all,
                    &driver);
    vulkan_chain_if(adapter->has[FEATURE_MULTI_DRAW], &all, &multi);
    vkGetPhysicalDeviceProperties2(adapter->handle, &all);
    const VkPhysicalDeviceProperties *core = &all.properties;
    adapter->limits = core->limits;
    adapter->largest_allocation = maintenance.maxMemoryAllocationSize;
    adapter->most_multi_draws = multi.maxMultiDrawCount;

    DeviceInfo *info = &adapter->info;
    info->type =
        core->deviceType <= VK_PHYSICAL_DEVICE_TYPE_CPU ? (DeviceType)core->deviceType : DEVICE_OTHER;
    text_store(info->name, sizeof info->name, core->deviceName);
    snprintf(info->api, sizeof info->api, "%u.%u.%u", VK_API_VERSION_MAJOR(core->apiVersion),
             VK_API_VERSION_MINOR(core->apiVersion), VK_API_VERSION_PATCH(core->apiVersion));
    // Each vendor packs driverVersion its own way, so it serves only where there is no text.
    char *text = *driver.driverInfo
                     ? text_format("%s %s", driver.driverName, driver.driverInfo)
                     : text_format("%s 0x%08x", *driver.driverName ? driver.driverName : "version",
                                   core->driverVersion);
    text_store(info->driver, sizeof info->driver, text);
    free(text);
}

// The loader answers with the instance's layers, implicit ones and those from the environment included.
static void find_layers(Adapter *adapter) {
    VkLayerProperties layers[DEVICE_MAX_LAYERS];
    DeviceInfo *info = &adapter->info;
    info->layer_count = DEVICE_MAX_LAYERS;
    if (vkEnumerateDeviceLayerProperties(adapter->handle, &info->layer_count, layers) < 0)
        info->layer_count = 0;
    for (uint32_t i = 0; i < info->layer_count; i++)
        text_store(info->layers[i], sizeof info->layers[i], layers[i].layerName);
}

static bool describe(Adapter *adapter) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter->handle, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1 || !find_queue(adapter))
        return false;
    uint32_t count = 0;
    VK_CHECK(vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL));
    VkExtensionProperties *extensions = memory_alloc(count, sizeof *extensions);
    VK_CHECK(vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, extensions));
    find_features(adapter, extensions, count);
    find_properties(adapter, extensions, count);
    free(extensions);
    find_layers(adapter);
    vkGetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);

    // Every device has one of these two.
    VkFormatProperties depth;
    vkGetPhysicalDeviceFormatProperties(adapter->handle, VK_FORMAT_D32_SFLOAT, &depth);
    bool has_float = depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    adapter->depth_format = has_float ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32;
    return true;
}

bool adapters_list(const Instance *instance, Adapter **adapters, Error *error) {
    VkPhysicalDevice handles[64];
    uint32_t count = COUNT_OF(handles);
    if (vkEnumeratePhysicalDevices(instance->handle, &count, handles) < 0)
        count = 0;
    *adapters = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Adapter adapter = {.handle = handles[i], .info.index = i};
        if (describe(&adapter))
            arrput(*adapters, adapter);
    }
    return *adapters || error_set(error, "no device with Vulkan 1.1 and graphics; " INSTALL_A_DRIVER);
}

static bool matches(const DeviceInfo *info, const char *wanted) {
    char *end;
    unsigned long index = strtoul(wanted, &end, 10);
    // A model number such as 4090 is a part of a name.
    if (isdigit((unsigned char)*wanted) && !*end && index < 64)
        return index == info->index;
    for (const char *at = info->name; *at; at++)
        if (!strncasecmp(at, wanted, strlen(wanted)))
            return true;
    return false;
}

const Adapter *adapters_pick(const Adapter *adapters, const char *wanted, Error *error) {
    static const int merit[] = {[DEVICE_SOFTWARE] = 0,
                                [DEVICE_OTHER] = 1,
                                [DEVICE_VIRTUAL] = 2,
                                [DEVICE_INTEGRATED] = 3,
                                [DEVICE_DISCRETE] = 4};
    const Adapter *best = NULL;
    bool ambiguous = false;
    Error choices = {""};
    for (const Adapter *adapter = adapters; adapter < adapters + arrlenu(adapters); adapter++) {
        const DeviceInfo *info = &adapter->info;
        error_format(&choices, "%s\n  %u: %s", choices.text, info->index, info->name);
        if (wanted && !matches(info, wanted))
            continue;
        ambiguous |=
            wanted && best &&
            (strcmp(best->info.name, info->name) != 0 || strcmp(best->info.driver, info->driver) != 0);
        if (!best || merit[info->type] > merit[best->info.type])
            best = adapter;
    }
    if (best && !ambiguous)
        return best;
    error_format(error, "--device=%s matches %s; give one of these:%s", wanted,
                 best ? "several devices" : "no device", choices.text);
    return NULL;
}
