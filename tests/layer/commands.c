// Counts, delays and drops the commands that are recorded.
#include "layer.h"

static _Thread_local uint64_t recording_since_ns;
static _Thread_local VkCommandBuffer recording;

VkCommandBuffer recording_buffer(void) {
    return recording;
}

VkResult hook_ResetCommandPool(VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags) {
    block_in("reset");
    if (!recording_since_ns)
        recording_since_ns = now_ns();
    return next.ResetCommandPool(device, pool, flags);
}

VkResult hook_BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info) {
    if (!recording_since_ns)
        recording_since_ns = now_ns();
    *TRACKED(commands) = (Tracked){0};
    recording = commands;
    return next.BeginCommandBuffer(commands, info);
}

VkResult hook_EndCommandBuffer(VkCommandBuffer commands) {
    VkResult result = next.EndCommandBuffer(commands);
    if (recording_since_ns)
        delay_ns((int64_t)(now_ns() - recording_since_ns) * config.record_slowdown / 100);
    recording_since_ns = 0;
    recording = VK_NULL_HANDLE;
    return result;
}

void hook_CmdExecuteCommands(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer *secondaries) {
    Tally *tally = &TRACKED(commands)->tally;
    tally->secondaries += count;
    for (uint32_t i = 0; i < count; i++)
        tally_add(tally, &TRACKED(secondaries[i])->tally);
    next.CmdExecuteCommands(commands, count, secondaries);
}

void hook_CmdWriteTimestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool,
                            uint32_t query) {
    TRACKED(commands)->tally.timestamps++;
    next.CmdWriteTimestamp(commands, stage, pool, query);
}

void hook_CmdBeginRenderPass(VkCommandBuffer commands, const VkRenderPassBeginInfo *info,
                             VkSubpassContents contents) {
    TRACKED(commands)->tally.render_passes++;
    next.CmdBeginRenderPass(commands, info, contents);
}

void hook_CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) {
        Tracked *buffer = TRACKED(commands);
        PipelineState state = TRACKED(pipeline)->state;
        buffer->tally.pipeline_binds++;
        if (!state.is_dynamic)
            buffer->state = state;
    }
    next.CmdBindPipeline(commands, point, pipeline);
}

void hook_CmdBindDescriptorSets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                                uint32_t first, uint32_t count, const VkDescriptorSet *sets,
                                uint32_t offset_count, const uint32_t *offsets) {
    Tally *tally = &TRACKED(commands)->tally;
    tally->material_binds +=
        point == VK_PIPELINE_BIND_POINT_GRAPHICS && first <= MATERIAL_SET && MATERIAL_SET < first + count;
    for (uint32_t i = 0; i < offset_count; i++)
        tally->offsets_off_256 += offsets[i] % 256 != 0;
    next.CmdBindDescriptorSets(commands, point, layout, first, count, sets, offset_count, offsets);
}

void hook_CmdBindVertexBuffers(VkCommandBuffer commands, uint32_t first, uint32_t count,
                               const VkBuffer *buffers, const VkDeviceSize *offsets) {
    TRACKED(commands)->tally.vertex_buffer_binds++;
    next.CmdBindVertexBuffers(commands, first, count, buffers, offsets);
}

void hook_CmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                           uint32_t offset, uint32_t size, const void *values) {
    for (size_t i = 0; i < size / sizeof(uint32_t); i++)
        TRACKED(commands)->tally.pushed += ((const uint32_t *)values)[i];
    next.CmdPushConstants(commands, layout, stages, offset, size, values);
}

void hook_CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    TRACKED(commands)->tally.dispatches++;
    next.CmdDispatch(commands, x, y, z);
}

static void count_changes(Tracked *buffer) {
    PipelineState now = buffer->state, last = buffer->drawn;
    buffer->tally.blend_changes +=
        !last.is_known || now.blends != last.blends ||
        (now.blends && (now.source != last.source || now.destination != last.destination));
    buffer->tally.depth_changes +=
        !last.is_known || now.tests != last.tests || now.writes != last.writes || now.compare != last.compare;
    buffer->drawn = now;
    buffer->drawn.is_known = true;
}

bool count_draw(VkCommandBuffer commands, uint64_t triangles) {
    Tally *tally = &TRACKED(commands)->tally;
    count_changes(TRACKED(commands));
    tally->draw_calls++;
    tally->triangles += triangles;
    delay_ns(config.draw_delay_us * 1000);
    for (volatile int64_t loop = 0; loop < config.draw_loops; loop++)
        continue;
    return config.drop_draws_after < 0 || tally->draw_calls <= (uint64_t)config.drop_draws_after;
}

bool count_indirect_draw(VkCommandBuffer commands, uint32_t draws) {
    Tally *tally = &TRACKED(commands)->tally;
    tally->indirect_calls++;
    tally->past_limits += draws > limit_of("maxDrawIndirectCount", UINT32_MAX);
    return count_draw(commands, 0);
}

void hook_CmdDraw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances, uint32_t first_vertex,
                  uint32_t first_instance) {
    if (count_draw(commands, (uint64_t)(vertices / 3) * instances))
        next.CmdDraw(commands, vertices, instances, first_vertex, first_instance);
}

void hook_CmdDrawIndexed(VkCommandBuffer commands, uint32_t indices, uint32_t instances, uint32_t first_index,
                         int32_t vertex_offset, uint32_t first_instance) {
    if (count_draw(commands, (uint64_t)(indices / 3) * instances))
        next.CmdDrawIndexed(commands, indices, instances, first_index, vertex_offset, first_instance);
}

void hook_CmdDrawMultiIndexedEXT(VkCommandBuffer commands, uint32_t count,
                                 const VkMultiDrawIndexedInfoEXT *draws, uint32_t instances,
                                 uint32_t first_instance, uint32_t stride, const int32_t *vertex_offset) {
    uint64_t triangles = 0;
    for (size_t i = 0; i < count; i++)
        triangles += ((const VkMultiDrawIndexedInfoEXT *)((const char *)draws + i * stride))->indexCount / 3;
    TRACKED(commands)->tally.past_limits += count > limit_of("maxMultiDrawCount", UINT32_MAX);
    if (count_draw(commands, triangles * instances))
        next.CmdDrawMultiIndexedEXT(commands, count, draws, instances, first_instance, stride, vertex_offset);
}

void hook_CmdDrawIndexedIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                 uint32_t count, uint32_t stride) {
    if (count_indirect_draw(commands, count))
        next.CmdDrawIndexedIndirect(commands, buffer, offset, count, stride);
}

void hook_CmdDrawIndexedIndirectCount(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                      VkBuffer counts, VkDeviceSize count_offset, uint32_t most,
                                      uint32_t stride) {
    TRACKED(commands)->tally.counted_calls++;
    if (count_indirect_draw(commands, most))
        next.CmdDrawIndexedIndirectCount(commands, buffer, offset, counts, count_offset, most, stride);
}
