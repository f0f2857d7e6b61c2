#include "base/containers.h"
#include "gpu/frame.h"

// The least that maxComputeWorkGroupCount may be.
enum { MOST_GROUPS_ACROSS = 65535 };

static uint32_t counter_words(const Buckets *buckets) {
    return (uint32_t)(arrlenu(buckets->buckets) + arrlenu(buckets->batches));
}

static Buffer upload_tables(Renderer *renderer) {
    const Buckets *buckets = &renderer->buckets;
    size_t batch_count = arrlenu(buckets->batches);
    uint32_t(*rows)[BATCH_WORDS] = memory_alloc(batch_count, sizeof *rows);
    for (size_t i = 0; i < batch_count; i++) {
        Batch batch = buckets->batches[i];
        VkMultiDrawIndexedInfoEXT mesh = renderer->gpu->geometry.ranges[batch.mesh];
        rows[i][BATCH_INDEX_COUNT] = mesh.indexCount;
        rows[i][BATCH_FIRST_INDEX] = mesh.firstIndex;
        rows[i][BATCH_VERTEX_OFFSET] = (uint32_t)mesh.vertexOffset;
        rows[i][BATCH_FIRST_INSTANCE] = batch.first_instance;
        rows[i][BATCH_BUCKET] = batch.bucket;
        rows[i][BATCH_BUCKET_START] = buckets->buckets[batch.bucket].first_batch;
    }
    size_t row_bytes = batch_count * sizeof *rows,
           object_bytes = renderer->scene->object_count * sizeof(uint32_t);
    Buffer tables =
        scope_buffer(&renderer->scope, row_bytes + object_bytes,
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
    transfer_to_buffer(&renderer->gpu->transfer, tables, 0, rows, row_bytes);
    transfer_to_buffer(&renderer->gpu->transfer, tables, row_bytes, buckets->object_batches, object_bytes);
    free(rows);
    return tables;
}

void driven_create(Renderer *renderer) {
    Scope *scope = &renderer->scope;
    const SetLayout *layout = &renderer->gpu->layouts.compute;
    Buffer tables = upload_tables(renderer);
    size_t words = counter_words(&renderer->buckets) + arrlenu(renderer->buckets.batches) * ARGUMENT_WORDS;
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    for (Slot *slot = renderer->slots; slot < renderer->slots + renderer->options->frames_in_flight; slot++) {
        slot->work = scope_buffer(scope, words * sizeof(uint32_t), usage, MEMORY_DEVICE);
        descriptors_allocate(scope, layout, 1, &slot->compute_set);
        Buffer buffers[] = {[BINDING_CAMERA] = slot->camera,
                            [BINDING_OBJECTS] = slot->constants,
                            [BINDING_INSTANCES] = slot->slots,
                            [BINDING_TABLES] = tables,
                            [BINDING_WORK] = slot->work};
        for (uint32_t i = 0; i < COUNT_OF(buffers); i++)
            descriptors_write_buffer(scope->device, slot->compute_set, layout, i,
                                     descriptors_whole(buffers[i]));
    }
}

static void dispatch(Recorder *recorder, VkPipeline pipeline, uint32_t items) {
    uint32_t groups = (items + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE;
    uint32_t down = groups / MOST_GROUPS_ACROSS + 1;
    vkCmdBindPipeline(recorder->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(recorder->commands, (groups + down - 1) / down, down, 1);
    recorder->counts[COUNT_DISPATCHES]++;
}

void driven_dispatch(Recorder *recorder) {
    const Renderer *renderer = recorder->renderer;
    VkCommandBuffer commands = recorder->commands;
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const VkAccessFlags update = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    vkCmdFillBuffer(commands, recorder->slot->work.handle, 0,
                    counter_words(&renderer->buckets) * sizeof(uint32_t), 0);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, compute, update);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, renderer->gpu->layouts.compute_pipeline,
                            SET_FRAME, 1, &recorder->slot->compute_set, 0, NULL);
    dispatch(recorder, renderer->cull, renderer->scene->object_count);
    vulkan_barrier(commands, compute, VK_ACCESS_SHADER_WRITE_BIT, compute, update);
    dispatch(recorder, renderer->emit, (uint32_t)arrlenu(renderer->buckets.batches));
    vulkan_barrier(commands, compute, VK_ACCESS_SHADER_WRITE_BIT,
                   VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
                   VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT);
}

void driven_draw(Recorder *recorder, uint32_t bucket_number) {
    const Buckets *buckets = &recorder->renderer->buckets;
    Bucket bucket = buckets->buckets[bucket_number];
    VkBuffer work = recorder->slot->work.handle;
    VkDeviceSize first_word = counter_words(buckets) + (VkDeviceSize)bucket.first_batch * ARGUMENT_WORDS;
    vkCmdDrawIndexedIndirectCountKHR(recorder->commands, work, first_word * sizeof(uint32_t), work,
                                     bucket_number * sizeof(uint32_t), bucket.batch_count,
                                     ARGUMENT_WORDS * sizeof(uint32_t));
}
