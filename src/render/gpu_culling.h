// Culling and batching by compute shaders, which leave indirect arguments and a count for each bucket.
#pragma once

#include "render/recorder.h"

// One frame's.
typedef struct {
    Buffer work; // Each bucket's count of draws, each batch's count of objects, and then the arguments.
    VkDeviceSize arguments_offset; // A bucket's arguments start at the entry of its first batch.
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline cull, emit;
} GpuCulling;

// Fills one for each frame in flight. The objects' constants must be among the context's buffers.
void gpu_culling_create(const RenderContext *context, GpuCulling *frames);
// Outside a render pass.
void gpu_culling_dispatch(const GpuCulling *culling, Recorder *recorder);
