#include "gpu/command_pool.h"

#include "base/containers.h"

CommandPool command_pool_create(Scope *scope) {
    return (CommandPool){scope, .handle = scope_command_pool(scope)};
}

void command_pool_finish(CommandPool *pool) {
    for (size_t level = 0; level < COUNT_OF(pool->buffers); level++)
        arrfree(pool->buffers[level]);
}

void command_pool_reset(CommandPool *pool) {
    VK_CHECK(vkResetCommandPool(pool->scope->device->handle, pool->handle, 0));
    pool->used[0] = pool->used[1] = 0;
}

VkCommandBuffer command_pool_begin(CommandPool *pool, VkCommandBufferUsageFlags usage,
                                   const VkCommandBufferInheritanceInfo *inheritance) {
    VkCommandBufferLevel level =
        inheritance ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY;
    if (pool->used[level] >= arrlenu(pool->buffers[level]))
        arrput(pool->buffers[level], scope_commands(pool->scope, pool->handle, level));
    VkCommandBuffer commands = pool->buffers[level][pool->used[level]++];
    VkCommandBufferBeginInfo info = {
        STYPE(COMMAND_BUFFER_BEGIN_INFO),
        .flags = usage | (inheritance ? VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT : 0),
        .pInheritanceInfo = inheritance,
    };
    VK_CHECK(vkBeginCommandBuffer(commands, &info));
    return commands;
}
