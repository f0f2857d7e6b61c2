#include "gpu/device.h"

void device_init(Device *device, const Adapter *adapter, FeatureSet wanted) {
    FeatureRequest request;
    // Vulkan demands the portability subset of whoever is offered it.
    features_request((wanted | FEATURE(PORTABILITY_SUBSET)) & adapter->features, adapter->api_version,
                     &request);
    device->features = request.features;
    VkDeviceCreateInfo info = {
        STYPE(DEVICE_CREATE_INFO),
        .pNext = request.structures,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){STYPE(DEVICE_QUEUE_CREATE_INFO),
                                                        .queueFamilyIndex = adapter->queue_family,
                                                        .queueCount = 1, .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = request.extension_count,
        .ppEnabledExtensionNames = request.extensions,
    };
    device->adapter = *adapter;
    VK_CHECK(vkCreateDevice(adapter->handle, &info, NULL, &device->handle));
    // Calls then go straight to the driver, not through the loader.
    volkLoadDevice(device->handle);
    features_load_promoted(device->handle);
    vkGetDeviceQueue(device->handle, adapter->queue_family, 0, &device->queue);
}

void device_finish(Device *device) {
    vkDestroyDevice(device->handle, NULL);
}
