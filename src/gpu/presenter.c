#include "gpu/presenter.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IMAGES = 16, PRESENTATIONS = LIMIT_FRAMES_IN_FLIGHT + 1 };

// What one presentation needs until its copy is done.
typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkSemaphore acquired;
    bool pending;
} Presentation;

struct Presenter {
    Gpu *gpu;
    Scope scope, swapchain_scope;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkPresentModeKHR mode;
    Buffer caption;
    Presentation presentations[PRESENTATIONS];
    uint32_t presented;

    VkSwapchainKHR swapchain; // Null when it has to be made again.
    Size made_for;
    VkExtent2D extent;
    VkImage images[MOST_IMAGES];
    VkSemaphore copied[MOST_IMAGES]; // By image: only acquiring it again shows that its wait is over.
};

static VkSemaphore make_semaphore(Scope *scope) {
    VkSemaphore semaphore;
    SCOPE_CREATE(scope, Semaphore, SEMAPHORE, &(VkSemaphoreCreateInfo){STYPE(SEMAPHORE_CREATE_INFO)},
                 &semaphore);
    return semaphore;
}

static bool choose_format_and_mode(Presenter *presenter, Error *error) {
    const Adapter *adapter = &presenter->gpu->device.adapter;
    VkBool32 presents;
    VK_CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, adapter->queue_family, presenter->surface,
                                                  &presents));
    if (!presents)
        return error_set(error, "%s cannot present to this display; choose another with --device",
                         adapter->info.name);
    VkSurfaceCapabilitiesKHR can;
    VK_CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter->handle, presenter->surface, &can));
    VkSurfaceFormatKHR formats[256];
    uint32_t count = COUNT_OF(formats);
    VK_CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter->handle, presenter->surface, &count, formats));
    while (count--)
        if (formats[count].format == VK_FORMAT_B8G8R8A8_UNORM ||
            formats[count].format == VK_FORMAT_R8G8B8A8_UNORM)
            presenter->format = formats[count];
    if (!presenter->format.format || !(can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        return error_set(error, "this display takes no 8-bit picture by copying");

    VkPresentModeKHR modes[16];
    count = COUNT_OF(modes);
    VK_CHECK(vkGetPhysicalDeviceSurfacePresentModesKHR(adapter->handle, presenter->surface, &count, modes));
    // Immediate is 0 and mailbox 1; both come before FIFO, which always exists.
    presenter->mode = VK_PRESENT_MODE_FIFO_KHR;
    while (count--)
        presenter->mode = MIN(presenter->mode, modes[count]);
    return true;
}

Presenter *presenter_create(Gpu *gpu, Window *window, Error *error) {
    Presenter *presenter = memory_alloc(1, sizeof *presenter);
    *presenter = (Presenter){gpu, .scope.device = &gpu->device, .swapchain_scope.device = &gpu->device};
    if (!window_create_surface(window, gpu->instance.handle, &presenter->surface, error) ||
        !choose_format_and_mode(presenter, error)) {
        presenter_destroy(presenter);
        return NULL;
    }
    Scope *scope = &presenter->scope;
    presenter->caption =
        scope_buffer(scope, sizeof(Caption), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_STREAM);
    for (Presentation *presentation = presenter->presentations;
         presentation < presenter->presentations + PRESENTATIONS; presentation++) {
        *presentation = (Presentation){scope_command_pool(scope), .fence = scope_fence(scope),
                                       .acquired = make_semaphore(scope)};
        presentation->commands = scope_commands(scope, presentation->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    }
    return presenter;
}

void presenter_wait(Presenter *presenter) {
    VK_CHECK(vkQueueWaitIdle(presenter->gpu->device.queue));
}

void presenter_destroy(Presenter *presenter) {
    presenter_wait(presenter);
    scope_clear(&presenter->swapchain_scope);
    scope_clear(&presenter->scope);
    vkDestroySurfaceKHR(presenter->gpu->instance.handle, presenter->surface, NULL);
    free(presenter);
}

bool presenter_is_capped(const Presenter *presenter) {
    return presenter->mode == VK_PRESENT_MODE_FIFO_KHR;
}

static void make_swapchain(Presenter *presenter, Size window) {
    const Device *device = &presenter->gpu->device;
    presenter_wait(presenter);
    scope_clear(&presenter->swapchain_scope);
    presenter->swapchain = VK_NULL_HANDLE;
    presenter->made_for = window;
    VkSurfaceCapabilitiesKHR can;
    VK_CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->adapter.handle, presenter->surface, &can));
    presenter->extent =
        (VkExtent2D){MIN(MAX(window.width, can.minImageExtent.width), can.maxImageExtent.width),
                     MIN(MAX(window.height, can.minImageExtent.height), can.maxImageExtent.height)};
    if (!presenter->extent.width || !presenter->extent.height)
        return;
    VkSwapchainCreateInfoKHR info = {
        STYPE(SWAPCHAIN_CREATE_INFO_KHR),
        .surface = presenter->surface,
        .minImageCount = can.minImageCount + (can.minImageCount != can.maxImageCount),
        .imageFormat = presenter->format.format,
        .imageColorSpace = presenter->format.colorSpace,
        .imageExtent = presenter->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        // The lowest bit: opaque where there is that.
        .compositeAlpha =
            (VkCompositeAlphaFlagBitsKHR)(can.supportedCompositeAlpha & -can.supportedCompositeAlpha),
        .presentMode = presenter->mode,
        .clipped = VK_TRUE,
    };
    SCOPE_CREATE(&presenter->swapchain_scope, SwapchainKHR, SWAPCHAIN_KHR, &info, &presenter->swapchain);
    uint32_t count;
    VK_CHECK(vkGetSwapchainImagesKHR(device->handle, presenter->swapchain, &count, NULL));
    count = MIN(count, MOST_IMAGES);
    VK_CHECK(vkGetSwapchainImagesKHR(device->handle, presenter->swapchain, &count, presenter->images));
    while (count--)
        presenter->copied[count] = make_semaphore(&presenter->swapchain_scope);
}

static void record_copy(const Presenter *presenter, VkCommandBuffer commands, Image source, VkImage image) {
    const VkImageLayout from = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        to = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkImage frame = source.handle;
    VkExtent2D size = source.extent, room = presenter->extent;
    VkImageBlit blit = {whole,
                        {{0}, {(int32_t)size.width, (int32_t)size.height, 1}},
                        whole,
                        {{0}, {(int32_t)room.width, (int32_t)room.height, 1}}};
    VkBufferImageCopy caption = {
        .bufferRowLength = CAPTION_WIDTH,
        .imageSubresource = whole,
        .imageExtent = {MIN(room.width, CAPTION_WIDTH), MIN(room.height, CAPTION_HEIGHT), 1}};
    VK_CHECK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){STYPE(COMMAND_BUFFER_BEGIN_INFO)}));
    vulkan_transition(commands, frame, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, from);
    vulkan_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, to);
    vkCmdBlitImage(commands, frame, from, image, to, 1, &blit, VK_FILTER_LINEAR);
    vulkan_transition(commands, image, to, to);
    vkCmdCopyBufferToImage(commands, presenter->caption.handle, image, to, 1, &caption);
    vulkan_transition(commands, image, to, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    vulkan_transition(commands, frame, from, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    VK_CHECK(vkEndCommandBuffer(commands));
}

// False if the swapchain no longer fits its window.
static bool still_fits(Presenter *presenter, VkResult result, const char *call) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        presenter->swapchain = VK_NULL_HANDLE;
    else if (result != VK_SUBOPTIMAL_KHR)
        vulkan_check(result, call);
    return presenter->swapchain != VK_NULL_HANDLE;
}

static Presentation *next_presentation(Presenter *presenter) {
    VkDevice device = presenter->gpu->device.handle;
    Presentation *presentation = &presenter->presentations[presenter->presented++ % PRESENTATIONS];
    if (presentation->pending) {
        VK_CHECK(vkWaitForFences(device, 1, &presentation->fence, VK_TRUE, UINT64_MAX));
        VK_CHECK(vkResetFences(device, 1, &presentation->fence));
        VK_CHECK(vkResetCommandPool(device, presentation->pool, 0));
        presentation->pending = false;
    }
    return presentation;
}

void presenter_show(Presenter *presenter, Image frame, Size window, const Caption *caption) {
    const Device *device = &presenter->gpu->device;
    if (caption) {
        presenter_wait(presenter);
        memcpy(presenter->caption.mapped, caption, sizeof *caption);
    }
    if (!presenter->swapchain || memcmp(&window, &presenter->made_for, sizeof window) != 0)
        make_swapchain(presenter, window);
    if (!presenter->swapchain)
        return;
    Presentation *presentation = next_presentation(presenter);
    uint32_t image;
    VkResult acquired = vkAcquireNextImageKHR(device->handle, presenter->swapchain, UINT64_MAX,
                                              presentation->acquired, VK_NULL_HANDLE, &image);
    if (!still_fits(presenter, acquired, "vkAcquireNextImageKHR"))
        return;
    record_copy(presenter, presentation->commands, frame, presenter->images[image]);
    VkSubmitInfo submit = {
        STYPE(SUBMIT_INFO),
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &presentation->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &presentation->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &presenter->copied[image],
    };
    VK_CHECK(vkQueueSubmit(device->queue, 1, &submit, presentation->fence));
    presentation->pending = true;
    VkPresentInfoKHR present = {STYPE(PRESENT_INFO_KHR),
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &presenter->copied[image],
                                .swapchainCount = 1,
                                .pSwapchains = &presenter->swapchain,
                                .pImageIndices = &image};
    still_fits(presenter, vkQueuePresentKHR(device->queue, &present), "vkQueuePresentKHR");
}
