#define VOLK_IMPLEMENTATION
#include "bare.h"

#include <stdio.h>
#include <stdlib.h>

void must(VkResult result, const char *call) {
    if (result >= VK_SUCCESS)
        return;
    fprintf(stderr, "bare: %s gave %d\n", call, result);
    exit(EXIT_FAILURE);
}

Gpu gpu_open(void) {
    MUST(volkInitialize());
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_1};
    VkInstance instance;
    MUST(vkCreateInstance(
        &(VkInstanceCreateInfo){TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application}, NULL,
        &instance));
    volkLoadInstanceOnly(instance);
    Gpu gpu = {0};
    MUST(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &gpu.physical));
    vkGetPhysicalDeviceProperties(gpu.physical, &gpu.properties);
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    MUST(vkCreateDevice(gpu.physical, &device, NULL, &gpu.device));
    volkLoadDevice(gpu.device);
    vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
    return gpu;
}

static VkDeviceMemory allocate(const Gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    flags |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size};
    while (!(needs.memoryTypeBits & 1U << info.memoryTypeIndex) ||
           flags & ~offered.memoryTypes[info.memoryTypeIndex].propertyFlags)
        if (++info.memoryTypeIndex == offered.memoryTypeCount)
            must(VK_ERROR_FEATURE_NOT_PRESENT, "the search for a type of memory");
    VkDeviceMemory memory;
    MUST(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

Buffer gpu_buffer(const Gpu *gpu, VkDeviceSize bytes) {
    VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = bytes,
                               .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
    Buffer buffer;
    MUST(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    VkDeviceMemory memory =
        allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    MUST(vkBindBufferMemory(gpu->device, buffer.handle, memory, 0));
    MUST(vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer.mapped));
    return buffer;
}

Image gpu_image(const Gpu *gpu, VkFormat format, VkExtent3D extent, VkImageUsageFlags usage) {
    VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO),
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = extent,
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage};
    Image image;
    MUST(vkCreateImage(gpu->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.handle, &needs);
    MUST(vkBindImageMemory(gpu->device, image.handle, allocate(gpu, needs, 0), 0));
    VkImageAspectFlags aspect =
        format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageViewCreateInfo view = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = image.handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                  .subresourceRange = {aspect, .levelCount = 1, .layerCount = 1}};
    MUST(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    return image;
}

VkCommandBuffer gpu_commands(const Gpu *gpu, VkCommandPool *pool) {
    MUST(vkCreateCommandPool(gpu->device, &(VkCommandPoolCreateInfo){TYPE(COMMAND_POOL_CREATE_INFO)}, NULL,
                             pool));
    VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = *pool,
                                        .commandBufferCount = 1};
    VkCommandBuffer commands;
    MUST(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    return commands;
}
