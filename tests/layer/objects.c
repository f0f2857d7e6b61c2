// Notes how pipelines, render passes and framebuffers are made.
#include "layer.h"

#include <stdatomic.h>

static atomic_uint pipelines_alive;

static uint64_t blend_of(const VkPipelineColorBlendStateCreateInfo *info) {
    if (!info || !info->attachmentCount || !info->pAttachments->blendEnable)
        return 1;
    return 2 | (uint64_t)info->pAttachments->srcColorBlendFactor << 8 |
           (uint64_t)info->pAttachments->dstColorBlendFactor << 16;
}

static uint64_t depth_of(const VkPipelineDepthStencilStateCreateInfo *info) {
    return info ? 1 | info->depthTestEnable << 1 | info->depthWriteEnable << 2 | info->depthCompareOp << 3
                : 1;
}

VkResult hook_CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                      const VkGraphicsPipelineCreateInfo *infos,
                                      const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    delay_ns(config.compile_delay_ms * 1000000 * count);
    VkResult result = next.CreateGraphicsPipelines(device, cache, count, infos, allocator, pipelines);
    for (uint32_t i = 0; result == VK_SUCCESS && i < count; i++)
        TRACKED(pipelines[i])->state =
            (PipelineState){blend_of(infos[i].pColorBlendState), depth_of(infos[i].pDepthStencilState)};
    log_event("pipelines", ",\"alive\":%u", atomic_fetch_add(&pipelines_alive, count) + count);
    return result;
}

void hook_DestroyPipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks *allocator) {
    if (pipeline && TRACKED(pipeline)->state.blend)
        pipelines_alive--;
    next.DestroyPipeline(device, pipeline, allocator);
}

VkResult hook_CreateRenderPass(VkDevice device, const VkRenderPassCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkRenderPass *pass) {
    VkResult result = next.CreateRenderPass(device, info, allocator, pass);
    uint32_t stores = 0;
    for (uint32_t i = 0; i < info->attachmentCount; i++)
        stores += info->pAttachments[i].storeOp == VK_ATTACHMENT_STORE_OP_STORE;
    if (result == VK_SUCCESS)
        TRACKED(*pass)->stores = stores;
    return result;
}

VkResult hook_CreateFramebuffer(VkDevice device, const VkFramebufferCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkFramebuffer *framebuffer) {
    log_event("framebuffer", ",\"stores\":%u", TRACKED(info->renderPass)->stores);
    return next.CreateFramebuffer(device, info, allocator, framebuffer);
}
