// The buffers, images and render passes that calls work on. They last as long as the device.
#pragma once

#include "gpu/gpu.h"
#include "gpu/pipeline_parts.h"
#include "gpu/shader_modules.h"

enum { TARGET_SIDE = 16, MANY_TARGETS = 8, TRANSFER_SIDE = 64 };
// Every device allows so many input attachments. They are the two textures, in turn.
enum { MANY_INPUTS = 4 };
#define FIXTURE_FORMAT VK_FORMAT_R8G8B8A8_UNORM

// Offsets in each of the two buffers, which start with zeros. Each is aligned for any use.
enum {
    RANGE_BYTES = 256,
    INDICES_AT = 2048,   // 0, 1, 2, and again at RANGE_BYTES further.
    ARGUMENTS_AT = 3072, // Of MANY_ARGUMENTS indexed draws, and then their number.
    MANY_ARGUMENTS = 16,
    COUNT_AT = ARGUMENTS_AT + MANY_ARGUMENTS * sizeof(VkDrawIndexedIndirectCommand),
    MESH_ARGUMENTS_AT = COUNT_AT + sizeof(uint32_t),
    FIXTURE_BUFFER_BYTES = 4096,
};

// What one render pass must wait for in the one before it.
enum {
    ATTACHMENT_STAGES = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    ATTACHMENT_WRITES = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    ATTACHMENT_ACCESSES =
        ATTACHMENT_WRITES | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
};

// A way to draw into the targets, in both of Vulkan's forms.
typedef struct {
    VkRenderPassBeginInfo classic;
    VkRenderingInfo dynamic;
    VkRenderingAttachmentInfo attachments[MANY_TARGETS + 1];
    VkClearValue clears[MANY_TARGETS + 1];
} FixturePass;

typedef struct KeptProgram KeptProgram;

typedef struct Fixtures {
    Gpu *gpu;
    Scope scope;
    ShaderModules shaders;
    KeptProgram *programs; // A hash map, which calls/programs.c keeps.

    Buffer buffers[2];
    VkBuffer vertex_buffers[2][MOST_VERTEX_ATTRIBUTES]; // Each of those, many times.
    VkDeviceSize vertex_offsets[MOST_VERTEX_ATTRIBUTES];
    VkBufferView texels[2];
    VkSampler samplers[2];
    Image textures[2], storage_images[2]; // In the layouts for reading, and GENERAL.

    Image targets[MANY_TARGETS], depth;
    // With one target and with many, by VkAttachmentLoadOp. The second are zero where the device lacks them.
    FixturePass passes[2][3];
    FixturePass input_pass; // Classic, with one target that it clears.
} Fixtures;

Fixtures *fixtures_create(Gpu *gpu);
void fixtures_destroy(Fixtures *fixtures);

// With one level, in this layout once the Gpu's transfer is flushed.
Image fixtures_image(Fixtures *fixtures, Scope *scope, ImageShape shape, VkImageLayout layout);
