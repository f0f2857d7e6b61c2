// Notes how pipelines, render passes and framebuffers are made.
#include "layer.h"

#include <stdatomic.h>

static atomic_uint pipelines_alive;

static const void *find_in_chain(const void *chain, VkStructureType type) {
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static void take_blend(PipelineState *state, PipelineState from) {
    state->blends = from.blends;
    state->source = from.source;
    state->destination = from.destination;
}

static PipelineState state_of(const VkGraphicsPipelineCreateInfo *info) {
    const VkPipelineLibraryCreateInfoKHR *parts =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    PipelineState state = {0}, output = {0};
    for (uint32_t i = 0; parts && i < parts->libraryCount; i++) {
        const Tracked *library = TRACKED(parts->pLibraries[i]);
        if (library->subsets & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT)
            state = library->state;
        if (library->subsets & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT)
            output = library->state;
    }
    take_blend(&state, output);
    if (parts)
        return state;
    const VkPipelineColorBlendAttachmentState *blend = info->pColorBlendState->pAttachments;
    const VkPipelineDepthStencilStateCreateInfo *depth = info->pDepthStencilState;
    return (PipelineState){true,
                           info->pDynamicState,
                           blend->blendEnable,
                           blend->srcColorBlendFactor,
                           blend->dstColorBlendFactor,
                           depth->depthTestEnable,
                           depth->depthWriteEnable,
                           depth->depthCompareOp};
}

VkResult hook_CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                      const VkGraphicsPipelineCreateInfo *infos,
                                      const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    delay_ns(config.compile_delay_ms * 1000000 * count);
    VkResult result = next.CreateGraphicsPipelines(device, cache, count, infos, allocator, pipelines);
    for (uint32_t i = 0; result == VK_SUCCESS && i < count; i++) {
        const VkGraphicsPipelineLibraryCreateInfoEXT *library =
            find_in_chain(infos[i].pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
        *TRACKED(pipelines[i]) =
            (Tracked){.state = state_of(&infos[i]), .subsets = library ? library->flags : 0};
    }
    log_event("pipelines", ",\"alive\":%u", atomic_fetch_add(&pipelines_alive, count) + count);
    return result;
}

void hook_DestroyPipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks *allocator) {
    if (pipeline && TRACKED(pipeline)->state.is_known)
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
