// Culling and batching by compute shaders, which leave indirect arguments and a count for each bucket.
#pragma once

#include "render/demands.h"
#include "render/recorder.h"

// What the second dispatch leaves in place of indirect arguments, if commands are generated.
typedef struct {
    uint32_t count; // Of sequences; 0 for indirect arguments. Sequence n is for batch n, counted round.
    uint32_t words; // Of each.
    uint32_t instances_word; // The one that is written.
} SequenceShape;

// One frame's.
typedef struct {
    Buffer work; // Each bucket's count of draws, each batch's count of objects, and then the arguments.
    VkDeviceSize arguments_offset; // A bucket's arguments start at the entry of its first batch.
    SequenceShape sequences;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline cull, emit;
} GpuCulling;

// `argument_words` are those that draw one batch.
void gpu_culling_demand(Demands *demands, uint32_t argument_words);

// Fills one for each frame in flight. The objects' constants must be among the context's buffers.
void gpu_culling_create(const RenderContext *context, SequenceShape sequences, GpuCulling *frames);
// Outside a render pass.
void gpu_culling_dispatch(const GpuCulling *culling, Recorder *recorder);
