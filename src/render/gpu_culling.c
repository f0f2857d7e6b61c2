#include "render/gpu_culling.h"

#include "base/containers.h"

// The least that maxComputeWorkGroupCount may be.
enum { MOST_GROUPS_ACROSS = 65535 };

void gpu_culling_demand(Demands *demands, uint32_t argument_words) {
    double batches = demands->estimate.batches;
    double tables = (batches * BATCH_WORDS + demands_instances(demands)) * sizeof(uint32_t);
    // Each batch has a count, and may be a bucket, which has another.
    double work = batches * (argument_words + 2) * sizeof(uint32_t);
    DEMAND_LIMIT(demands, MAX(tables, work), "bytes in one table of batches, at worst",
                 maxStorageBufferRange);
    demands->device_bytes += tables + work * demands->options->frames_in_flight;
}

static Buffer upload_tables(const RenderContext *context) {
    const Buckets *buckets = &context->queue->buckets;
    size_t batch_count = arrlenu(buckets->batches);
    uint32_t(*rows)[BATCH_WORDS] = memory_alloc(batch_count, sizeof *rows);
    for (size_t i = 0; i < batch_count; i++) {
        Batch batch = buckets->batches[i];
        VkMultiDrawIndexedInfoEXT mesh = context->meshes[batch.mesh];
        rows[i][BATCH_INDEX_COUNT] = mesh.indexCount;
        rows[i][BATCH_FIRST_INDEX] = mesh.firstIndex;
        rows[i][BATCH_VERTEX_OFFSET] = (uint32_t)mesh.vertexOffset;
        rows[i][BATCH_FIRST_INSTANCE] = batch.first_instance;
        rows[i][BATCH_BUCKET] = batch.bucket;
        rows[i][BATCH_BUCKET_START] = buckets->buckets[batch.bucket].first_batch;
    }
    size_t row_bytes = batch_count * sizeof *rows, object_bytes = buckets->item_count * sizeof(uint32_t);
    Buffer tables =
        scope_buffer(context->scope, row_bytes + object_bytes,
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
    transfer_to_buffer(&context->resources->gpu->transfer, tables, 0, rows, row_bytes);
    transfer_to_buffer(&context->resources->gpu->transfer, tables, row_bytes, buckets->object_batches,
                       object_bytes);
    free(rows);
    return tables;
}

static VkPipeline create_pipeline(const RenderContext *context, VkPipelineLayout layout, const char *shader) {
    Specialisation specialisation;
    shader_specialise(&(PipelineKey){.interface = context->layouts.key}, &specialisation);
    ShaderStage stage = shader_stage(&context->resources->shaders, VK_SHADER_STAGE_COMPUTE_BIT, shader);
    VkComputePipelineCreateInfo info = {STYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                        .stage = shader_stage_info(stage, &specialisation), .layout = layout};
    VkPipeline pipeline;
    VK_CHECK(vkCreateComputePipelines(context->device->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    scope_own(context->scope, VK_OBJECT_TYPE_PIPELINE, &pipeline);
    return pipeline;
}

void gpu_culling_create(const RenderContext *context, SequenceShape sequences, GpuCulling *frames) {
    Scope *scope = context->scope;
    const Buckets *buckets = &context->queue->buckets;
    const VkDescriptorSetLayoutBinding uniform = {BINDING(UNIFORM_BUFFER, VK_SHADER_STAGE_COMPUTE_BIT)},
                                       storage = {BINDING(STORAGE_BUFFER, VK_SHADER_STAGE_COMPUTE_BIT)};
    SetLayout set_layout =
        descriptors_layout(scope, (SetLayout){.bindings = {uniform, storage, storage, storage, storage}, 5});
    GpuCulling culling = {
        .arguments_offset = (arrlenu(buckets->buckets) + arrlenu(buckets->batches)) * sizeof(uint32_t),
        .sequences = sequences,
        .layout = descriptors_pipeline_layout(
            scope, &set_layout.handle, 1,
            (VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sequences.count ? sizeof sequences : 0}),
    };
    culling.cull = create_pipeline(context, culling.layout, "cull.comp");
    culling.emit = create_pipeline(context, culling.layout, sequences.count ? "sequences.comp" : "emit.comp");
    Buffer tables = upload_tables(context);
    size_t words = sequences.count ? (size_t)sequences.count * sequences.words
                                   : arrlenu(buckets->batches) * ARGUMENT_WORDS;
    VkDeviceSize bytes = culling.arguments_offset + words * sizeof(uint32_t);
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++) {
        FrameBindings bindings = context->frames[frame];
        bindings.buffers[BINDING_TABLES] = tables;
        bindings.buffers[BINDING_WORK] = culling.work = scope_buffer(scope, bytes, usage, MEMORY_DEVICE);
        culling.set = descriptors_of_buffers(scope, &set_layout, bindings.buffers);
        frames[frame] = culling;
    }
}

static void dispatch(Recorder *recorder, VkPipeline pipeline, uint32_t items) {
    uint32_t groups = (items + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE;
    uint32_t down = groups / MOST_GROUPS_ACROSS + 1;
    vkCmdBindPipeline(recorder->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(recorder->commands, (groups + down - 1) / down, down, 1);
    recorder->counts[COUNT_DISPATCHES]++;
}

void gpu_culling_dispatch(const GpuCulling *culling, Recorder *recorder) {
    const RenderContext *context = recorder->context;
    const Buckets *buckets = &context->queue->buckets;
    if (!buckets->buckets)
        return;
    VkCommandBuffer commands = recorder->commands;
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkAccessFlags update = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    vkCmdFillBuffer(commands, culling->work.handle, 0, culling->arguments_offset, 0);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, compute, update);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, culling->layout, SET_FRAME, 1,
                            &culling->set, 0, NULL);
    dispatch(recorder, culling->cull, buckets->item_count);
    vulkan_barrier(commands, compute, VK_ACCESS_SHADER_WRITE_BIT, compute, update);
    VkPipelineStageFlags readers = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT |
                                   (context->layouts.key.geometry_stage == VK_SHADER_STAGE_VERTEX_BIT
                                        ? VK_PIPELINE_STAGE_VERTEX_SHADER_BIT
                                        : VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT);
    VkAccessFlags reads = VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
    if (culling->sequences.count) {
        vkCmdPushConstants(commands, culling->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           sizeof culling->sequences, &culling->sequences);
        // Older headers have only NVIDIA's names for these.
        readers |= VK_PIPELINE_STAGE_COMMAND_PREPROCESS_BIT_NV;
        reads |= VK_ACCESS_COMMAND_PREPROCESS_READ_BIT_NV;
    }
    dispatch(recorder, culling->emit, MAX(culling->sequences.count, (uint32_t)arrlenu(buckets->batches)));
    vulkan_barrier(commands, compute, VK_ACCESS_SHADER_WRITE_BIT, readers, reads);
}
