#include "gpu/vulkan.h"

#include <string.h>

const char *vulkan_result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost (VK_ERROR_DEVICE_LOST)";
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of host memory (VK_ERROR_OUT_OF_HOST_MEMORY)";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of device memory (VK_ERROR_OUT_OF_DEVICE_MEMORY)";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "initialisation failed (VK_ERROR_INITIALIZATION_FAILED)";
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "memory could not be mapped (VK_ERROR_MEMORY_MAP_FAILED)";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "a layer is missing (VK_ERROR_LAYER_NOT_PRESENT)";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no usable driver (VK_ERROR_INCOMPATIBLE_DRIVER)";
    default:
        return "an unexpected result";
    }
}

static Error likely_loss;

void vulkan_explain_loss(const char *likely_cause) {
    error_format(&likely_loss, "%s", likely_cause);
}

void vulkan_fail(VkResult result, const char *call) {
    const char *cause = result == VK_ERROR_DEVICE_LOST ? likely_loss.text : "";
    fatal("%.*s gave %d: %s%s%s", (int)strcspn(call, "("), call, result, vulkan_result_text(result),
          *cause ? "; " : "", cause);
}

void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags from_stage, VkAccessFlags from_access,
                    VkPipelineStageFlags to_stage, VkAccessFlags to_access) {
    VkMemoryBarrier barrier = {STYPE(MEMORY_BARRIER), .srcAccessMask = from_access,
                               .dstAccessMask = to_access};
    vkCmdPipelineBarrier(commands, from_stage, to_stage, 0, 1, &barrier, 0, NULL, 0, NULL);
}

typedef struct {
    VkPipelineStageFlags stage;
    VkAccessFlags access;
} Usage;

static Usage usage_in(VkImageLayout layout) {
    switch (layout) {
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
        return (Usage){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                       VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL:
        return (Usage){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        return (Usage){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
        return (Usage){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    default: // Undefined, or presented: the semaphores around those wait for transfers.
        return (Usage){VK_PIPELINE_STAGE_TRANSFER_BIT, 0};
    }
}

void vulkan_transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    Usage before = usage_in(from), after = usage_in(to);
    VkImageMemoryBarrier barrier = {
        STYPE(IMAGE_MEMORY_BARRIER),
        .srcAccessMask = before.access,
        .dstAccessMask = after.access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    vkCmdPipelineBarrier(commands, before.stage, after.stage, 0, 0, NULL, 0, NULL, 1, &barrier);
}

bool vulkan_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(extensions[i].extensionName, name))
            return true;
    return false;
}

void vulkan_chain_if(bool condition, void *head, void *structure) {
    if (!condition)
        return;
    // Copied as bytes: the structures are not VkBaseOutStructures to the compiler.
    size_t next = offsetof(VkBaseOutStructure, pNext);
    memcpy((char *)structure + next, (char *)head + next, sizeof structure);
    memcpy((char *)head + next, &structure, sizeof structure);
}
