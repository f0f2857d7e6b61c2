// The least that a program can do to draw dcbench's simplest frames. It shares no code with dcbench, and
// leaves all that it makes for the end of the process to release.
#pragma once

#include <volk.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define MUST(call) must(call, #call)

enum { WIDTH = 1920, HEIGHT = 1080, SHADERS = 16, MATERIALS = 64, FRAMES_IN_FLIGHT = 2, MATRIX_BYTES = 64 };

typedef enum { CONSTANTS_RING, CONSTANTS_PUSH, CONSTANTS_STATIC } Constants;

typedef struct {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    VkQueue queue;
} Gpu;

typedef struct {
    VkBuffer handle;
    char *mapped;
} Buffer;

typedef struct {
    VkImage handle;
    VkImageView view;
} Image;

// All that the frames draw with.
typedef struct {
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkDescriptorSetLayout set_layouts[2]; // For a frame's constants, and for a material.
    VkDescriptorPool descriptors;
    VkPipelineLayout layout;
    VkPipeline pipelines[SHADERS];
    VkDescriptorSet materials[MATERIALS];
} Stage;

void must(VkResult result, const char *call);
// The first device, with the first of its queues.
Gpu gpu_open(void);
// Mapped, and in the device's own memory.
Buffer gpu_buffer(const Gpu *gpu, VkDeviceSize bytes);
Image gpu_image(const Gpu *gpu, VkFormat format, VkExtent3D extent, VkImageUsageFlags usage);
VkCommandBuffer gpu_commands(const Gpu *gpu, VkCommandPool *pool);

Stage stage_create(const Gpu *gpu, Constants constants);
VkDescriptorSet stage_allocate_set(const Gpu *gpu, const Stage *stage, uint32_t number);
