// One thread's command buffers for one frame in flight. They are made as needed, and used again after a
// reset.
#pragma once

#include "gpu/scope.h"

#include <stdalign.h>

// Its arrays are by VkCommandBufferLevel.
typedef struct {
    alignas(CACHE_LINE_BYTES) const Scope *scope;
    VkCommandPool handle;
    VkCommandBuffer *buffers[2]; // Growable arrays (base/containers.h).
    uint32_t used[2];
} CommandPool;

CommandPool command_pool_create(Scope *scope);
void command_pool_finish(CommandPool *pool);

void command_pool_reset(CommandPool *pool);
// Begins the next buffer: with `inheritance`, a secondary one that continues that render pass.
VkCommandBuffer command_pool_begin(CommandPool *pool, VkCommandBufferUsageFlags usage,
                                   const VkCommandBufferInheritanceInfo *inheritance);
