#include "gpu/device.h"

void device_init(Device *device, const Adapter *adapter, bool presents) {
    const bool *has = adapter->has;
    VkPhysicalDeviceFeatures2 all = {
        STYPE(PHYSICAL_DEVICE_FEATURES_2),
        .features = {.multiDrawIndirect = has[FEATURE_INDIRECT],
                     .drawIndirectFirstInstance = has[FEATURE_INDIRECT],
                     .tessellationShader = has[FEATURE_TESSELLATION],
                     .textureCompressionBC = has[FEATURE_BC],
                     .textureCompressionETC2 = has[FEATURE_ETC2],
                     .textureCompressionASTC_LDR = has[FEATURE_ASTC],
                     .shaderSampledImageArrayDynamicIndexing = has[FEATURE_BINDLESS],
                     .pipelineStatisticsQuery = has[FEATURE_STATISTICS],
                     .fragmentStoresAndAtomics = has[FEATURE_FRAGMENT_ATOMICS]},
    };
    VkPhysicalDeviceShaderDrawParametersFeatures parameters = {
        STYPE(PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES), .shaderDrawParameters = VK_TRUE};
    VkPhysicalDeviceMultiDrawFeaturesEXT multi = {STYPE(PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT),
                                                  .multiDraw = VK_TRUE};
    VkPhysicalDeviceDescriptorIndexingFeatures indexing = {
        STYPE(PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES), .runtimeDescriptorArray = VK_TRUE,
        .shaderSampledImageArrayNonUniformIndexing = VK_TRUE};
    VkPhysicalDeviceShaderFloat16Int8Features half = {STYPE(PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES),
                                                      .shaderFloat16 = VK_TRUE};
    const struct {
        bool wanted;
        const char *extension;
        void *features;
    } optional[] = {
        {has[FEATURE_MULTI_DRAW], VK_EXT_MULTI_DRAW_EXTENSION_NAME, &multi},
        {has[FEATURE_MULTI_DRAW], NULL, &parameters},
        {has[FEATURE_INDIRECT_COUNT], VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME, NULL},
        {has[FEATURE_BINDLESS], VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME, &indexing},
        {has[FEATURE_FP16], VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, &half},
        {adapter->portability_subset, "VK_KHR_portability_subset", NULL},
        {presents, VK_KHR_SWAPCHAIN_EXTENSION_NAME, NULL},
    };
    const char *extensions[COUNT_OF(optional)];
    uint32_t extension_count = 0;
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (optional[i].wanted && optional[i].extension)
            extensions[extension_count++] = optional[i].extension;
        vulkan_chain_if(optional[i].wanted && optional[i].features, &all, optional[i].features);
    }
    VkDeviceCreateInfo info = {
        STYPE(DEVICE_CREATE_INFO),
        .pNext = &all,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){STYPE(DEVICE_QUEUE_CREATE_INFO),
                                                        .queueFamilyIndex = adapter->queue_family,
                                                        .queueCount = 1, .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    device->adapter = *adapter;
    VK_CHECK(vkCreateDevice(adapter->handle, &info, NULL, &device->handle));
    // Calls then go straight to the driver, not through the loader.
    volkLoadDevice(device->handle);
    vkGetDeviceQueue(device->handle, adapter->queue_family, 0, &device->queue);
}

void device_finish(Device *device) {
    vkDestroyDevice(device->handle, NULL);
}
