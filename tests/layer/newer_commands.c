// Counts the commands of the newer techniques.
#include "layer.h"

#define TALLY (&TRACKED(commands)->tally)

static PipelineState *set_state(VkCommandBuffer commands) {
    TALLY->dynamic_state_calls++;
    return &TRACKED(commands)->state;
}

static void count_writes(uint32_t count) {
    VkCommandBuffer commands = recording_buffer();
    if (commands)
        TALLY->descriptor_writes += count;
}

void hook_CmdBeginRendering(VkCommandBuffer commands, const VkRenderingInfo *info) {
    TALLY->render_passes++;
    next.CmdBeginRendering(commands, info);
}

void hook_UpdateDescriptorSets(VkDevice device, uint32_t count, const VkWriteDescriptorSet *writes,
                               uint32_t copy_count, const VkCopyDescriptorSet *copies) {
    count_writes(count);
    next.UpdateDescriptorSets(device, count, writes, copy_count, copies);
}

void hook_UpdateDescriptorSetWithTemplate(VkDevice device, VkDescriptorSet set,
                                          VkDescriptorUpdateTemplate entries, const void *data) {
    count_writes(1);
    next.UpdateDescriptorSetWithTemplate(device, set, entries, data);
}

void hook_CmdPushDescriptorSetKHR(VkCommandBuffer commands, VkPipelineBindPoint point,
                                  VkPipelineLayout layout, uint32_t set, uint32_t count,
                                  const VkWriteDescriptorSet *writes) {
    count_writes(count);
    TALLY->material_binds += set == MATERIAL_SET;
    next.CmdPushDescriptorSetKHR(commands, point, layout, set, count, writes);
}

void hook_CmdSetDescriptorBufferOffsetsEXT(VkCommandBuffer commands, VkPipelineBindPoint point,
                                           VkPipelineLayout layout, uint32_t first, uint32_t count,
                                           const uint32_t *buffers, const VkDeviceSize *offsets) {
    TALLY->material_binds += first <= MATERIAL_SET && MATERIAL_SET < first + count;
    next.CmdSetDescriptorBufferOffsetsEXT(commands, point, layout, first, count, buffers, offsets);
}

void hook_CmdDrawMeshTasksEXT(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    if (count_draw(commands, 0))
        next.CmdDrawMeshTasksEXT(commands, x, y, z);
}

void hook_CmdDrawMeshTasksIndirectEXT(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                      uint32_t count, uint32_t stride) {
    if (count_indirect_draw(commands, count))
        next.CmdDrawMeshTasksIndirectEXT(commands, buffer, offset, count, stride);
}

void hook_CmdDrawMeshTasksIndirectCountEXT(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                           VkBuffer counts, VkDeviceSize count_offset, uint32_t most,
                                           uint32_t stride) {
    if (count_indirect_draw(commands, most))
        next.CmdDrawMeshTasksIndirectCountEXT(commands, buffer, offset, counts, count_offset, most, stride);
}

void hook_CmdSetDepthTestEnable(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands)->tests = on;
    next.CmdSetDepthTestEnable(commands, on);
}

void hook_CmdSetDepthWriteEnable(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands)->writes = on;
    next.CmdSetDepthWriteEnable(commands, on);
}

void hook_CmdSetDepthCompareOp(VkCommandBuffer commands, VkCompareOp compare) {
    set_state(commands)->compare = compare;
    next.CmdSetDepthCompareOp(commands, compare);
}

void hook_CmdSetColorBlendEnableEXT(VkCommandBuffer commands, uint32_t first, uint32_t count,
                                    const VkBool32 *on) {
    set_state(commands)->blends = *on;
    next.CmdSetColorBlendEnableEXT(commands, first, count, on);
}

void hook_CmdSetColorBlendEquationEXT(VkCommandBuffer commands, uint32_t first, uint32_t count,
                                      const VkColorBlendEquationEXT *equations) {
    PipelineState *state = set_state(commands);
    state->source = equations->srcColorBlendFactor;
    state->destination = equations->dstColorBlendFactor;
    next.CmdSetColorBlendEquationEXT(commands, first, count, equations);
}

void hook_CmdSetColorWriteMaskEXT(VkCommandBuffer commands, uint32_t first, uint32_t count,
                                  const VkColorComponentFlags *masks) {
    set_state(commands);
    next.CmdSetColorWriteMaskEXT(commands, first, count, masks);
}

#ifdef VK_EXT_descriptor_heap

void hook_CmdBindShadersEXT(VkCommandBuffer commands, uint32_t count, const VkShaderStageFlagBits *stages,
                            const VkShaderEXT *shaders) {
    TALLY->shader_binds++;
    next.CmdBindShadersEXT(commands, count, stages, shaders);
}

void hook_CmdExecuteGeneratedCommandsEXT(VkCommandBuffer commands, VkBool32 preprocessed,
                                         const VkGeneratedCommandsInfoEXT *info) {
    // Left to this call, the preprocessing would make a straw man of the technique.
    TALLY->generated_calls += preprocessed;
    if (count_draw(commands, 0))
        next.CmdExecuteGeneratedCommandsEXT(commands, preprocessed, info);
}

// Only a material's index is pushed as a single word.
void hook_CmdPushDataEXT(VkCommandBuffer commands, const VkPushDataInfoEXT *info) {
    TALLY->material_binds += info->data.size == sizeof(uint32_t);
    next.CmdPushDataEXT(commands, info);
}

// The rest of the state that shader objects need, which is only counted.
void hook_CmdSetViewportWithCountEXT(VkCommandBuffer commands, uint32_t count, const VkViewport *viewports) {
    set_state(commands);
    next.CmdSetViewportWithCountEXT(commands, count, viewports);
}

void hook_CmdSetScissorWithCountEXT(VkCommandBuffer commands, uint32_t count, const VkRect2D *scissors) {
    set_state(commands);
    next.CmdSetScissorWithCountEXT(commands, count, scissors);
}

void hook_CmdSetRasterizerDiscardEnableEXT(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands);
    next.CmdSetRasterizerDiscardEnableEXT(commands, on);
}

void hook_CmdSetPolygonModeEXT(VkCommandBuffer commands, VkPolygonMode mode) {
    set_state(commands);
    next.CmdSetPolygonModeEXT(commands, mode);
}

void hook_CmdSetCullModeEXT(VkCommandBuffer commands, VkCullModeFlags mode) {
    set_state(commands);
    next.CmdSetCullModeEXT(commands, mode);
}

void hook_CmdSetFrontFaceEXT(VkCommandBuffer commands, VkFrontFace face) {
    set_state(commands);
    next.CmdSetFrontFaceEXT(commands, face);
}

void hook_CmdSetRasterizationSamplesEXT(VkCommandBuffer commands, VkSampleCountFlagBits samples) {
    set_state(commands);
    next.CmdSetRasterizationSamplesEXT(commands, samples);
}

void hook_CmdSetSampleMaskEXT(VkCommandBuffer commands, VkSampleCountFlagBits samples,
                              const VkSampleMask *mask) {
    set_state(commands);
    next.CmdSetSampleMaskEXT(commands, samples, mask);
}

void hook_CmdSetAlphaToCoverageEnableEXT(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands);
    next.CmdSetAlphaToCoverageEnableEXT(commands, on);
}

void hook_CmdSetDepthBiasEnableEXT(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands);
    next.CmdSetDepthBiasEnableEXT(commands, on);
}

void hook_CmdSetStencilTestEnableEXT(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands);
    next.CmdSetStencilTestEnableEXT(commands, on);
}

void hook_CmdSetVertexInputEXT(VkCommandBuffer commands, uint32_t count,
                               const VkVertexInputBindingDescription2EXT *bindings, uint32_t attribute_count,
                               const VkVertexInputAttributeDescription2EXT *attributes) {
    set_state(commands);
    next.CmdSetVertexInputEXT(commands, count, bindings, attribute_count, attributes);
}

void hook_CmdSetPrimitiveRestartEnableEXT(VkCommandBuffer commands, VkBool32 on) {
    set_state(commands);
    next.CmdSetPrimitiveRestartEnableEXT(commands, on);
}

void hook_CmdSetPrimitiveTopologyEXT(VkCommandBuffer commands, VkPrimitiveTopology topology) {
    set_state(commands);
    next.CmdSetPrimitiveTopologyEXT(commands, topology);
}

void hook_CmdSetPatchControlPointsEXT(VkCommandBuffer commands, uint32_t points) {
    set_state(commands);
    next.CmdSetPatchControlPointsEXT(commands, points);
}

void hook_CmdSetTessellationDomainOriginEXT(VkCommandBuffer commands, VkTessellationDomainOrigin origin) {
    set_state(commands);
    next.CmdSetTessellationDomainOriginEXT(commands, origin);
}

#endif
