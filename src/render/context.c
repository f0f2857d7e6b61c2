#include "render/context.h"

#include "base/containers.h"
#include "draw/slices.h"

void context_create_buffers(RenderContext *context) {
    const Options *options = context->options;
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    Buffer counter = {0};
    if (context->layouts.key.view == VIEW_ORDER) {
        counter = scope_buffer(context->scope, 0, storage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
        vkCmdFillBuffer(transfer_commands(&context->resources->gpu->transfer), counter.handle, 0,
                        VK_WHOLE_SIZE, 0);
    }
    bool cpu_lists = context->queue->lists_instances, gpu_lists = options_have(options, TRAIT_GPU_DRIVEN);
    size_t instances = cpu_lists || gpu_lists ? context->scene->instance_count : 0;
    for (uint32_t frame = 0; frame < options->frames_in_flight; frame++) {
        Buffer *buffers = context->frames[frame].buffers;
        buffers[BINDING_CAMERA] = scope_buffer(context->scope, round_up(sizeof(Camera), sizeof(float[4])),
                                               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MEMORY_STREAM);
        buffers[BINDING_TABLES] = counter;
        if (context->layouts.key.indexes_objects)
            buffers[BINDING_INSTANCES] =
                scope_buffer(context->scope, instances * sizeof(uint32_t), storage,
                             gpu_lists && !cpu_lists ? MEMORY_DEVICE : MEMORY_STREAM);
    }
}

void context_create_sets(RenderContext *context) {
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        context->frames[frame].set =
            descriptors_of_buffers(context->scope, &context->layouts.frame, context->frames[frame].buffers);
}

PipelineKey context_pipeline_key(const RenderContext *context, PipelineKind kind, const Surface *surface) {
    const Options *options = context->options;
    return (PipelineKey){kind,
                         surface ? *surface : (Surface){0},
                         context->layouts.key,
                         options->size,
                         .shading = options->shading,
                         .msaa = options->msaa,
                         .resolve = options->resolve,
                         .point_lights = options->lights};
}

// In the order that draw/queue.h gives.
PipelineKey context_program_key(const RenderContext *context, uint32_t number) {
    size_t surfaces = arrlenu(context->scene->surfaces);
    const Surface *surface =
        &context->scene
             ->surfaces[number < surfaces ? number : context->queue->depth_stand_ins[number - surfaces]];
    if (surface->is_shadow)
        return (PipelineKey){PIPELINE_DEPTH_ONLY, *surface, context->layouts.key, context->options->size,
                             .msaa = 1};
    bool has_prepass = context->options->prepass && surface->blend == BLEND_OPAQUE;
    return context_pipeline_key(context,
                                !has_prepass        ? PIPELINE_SURFACE
                                : number < surfaces ? PIPELINE_DEPTH_EQUAL
                                                    : PIPELINE_DEPTH_ONLY,
                                surface);
}

uint32_t context_first_draw(const RenderContext *context, uint32_t thread) {
    return slice_start(context->queue->count, thread, context->options->threads);
}
