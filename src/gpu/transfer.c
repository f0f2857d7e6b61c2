#include "gpu/transfer.h"

#include <string.h>

enum { USUAL_STAGING_BYTES = 8 << 20, LARGEST_BLOCK_BYTES = 16 };

void transfer_init(Transfer *transfer, const Device *device, void (*alive)(void)) {
    *transfer = (Transfer){.scope.device = device, .staging_scope.device = device, .alive = alive};
    transfer->pool = scope_command_pool(&transfer->scope);
    transfer->commands = scope_commands(&transfer->scope, transfer->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    transfer->fence = scope_fence(&transfer->scope);
}

void transfer_finish(Transfer *transfer) {
    scope_clear(&transfer->scope);
    scope_clear(&transfer->staging_scope);
}

VkCommandBuffer transfer_commands(Transfer *transfer) {
    if (!transfer->recording) {
        VkCommandBufferBeginInfo info = {STYPE(COMMAND_BUFFER_BEGIN_INFO),
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        VK_CHECK(vkBeginCommandBuffer(transfer->commands, &info));
        transfer->recording = true;
    }
    return transfer->commands;
}

VkDeviceSize transfer_reserve(Transfer *transfer, VkDeviceSize bytes) {
    transfer->alive();
    if (transfer->staged + bytes > transfer->staging.size)
        transfer_flush(transfer);
    if (bytes > transfer->staging.size) {
        scope_clear(&transfer->staging_scope);
        transfer->staging =
            scope_buffer(&transfer->staging_scope, MAX(bytes, USUAL_STAGING_BYTES),
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_STAGING);
    }
    VkDeviceSize offset = transfer->staged;
    transfer->staged = round_up(offset + bytes, LARGEST_BLOCK_BYTES);
    return offset;
}

void transfer_to_buffer(Transfer *transfer, Buffer destination, VkDeviceSize offset, const void *bytes,
                        size_t size) {
    for (size_t done = 0; done < size;) {
        size_t part = MIN(size - done, USUAL_STAGING_BYTES);
        VkBufferCopy copy = {transfer_reserve(transfer, part), offset + done, part};
        memcpy(transfer->staging.mapped + copy.srcOffset, (const char *)bytes + done, part);
        vkCmdCopyBuffer(transfer_commands(transfer), transfer->staging.handle, destination.handle, 1, &copy);
        done += part;
    }
}

void transfer_flush(Transfer *transfer) {
    transfer->staged = 0;
    if (!transfer->recording)
        return;
    const Device *device = transfer->scope.device;
    vulkan_barrier(transfer->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT);
    VK_CHECK(vkEndCommandBuffer(transfer->commands));
    VkSubmitInfo info = {STYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &transfer->commands};
    VK_CHECK(vkQueueSubmit(device->queue, 1, &info, transfer->fence));
    VK_CHECK(vkWaitForFences(device->handle, 1, &transfer->fence, VK_TRUE, UINT64_MAX));
    VK_CHECK(vkResetFences(device->handle, 1, &transfer->fence));
    VK_CHECK(vkResetCommandPool(device->handle, transfer->pool, 0));
    transfer->recording = false;
}
