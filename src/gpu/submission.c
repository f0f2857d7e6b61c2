#include "gpu/submission.h"

#include "platform/clock.h"

bool submission_await(const Device *device, VkFence fence, bool poll) {
    VkResult first = vkWaitForFences(device->handle, 1, &fence, VK_TRUE, 0), result = first;
    while (result == VK_TIMEOUT)
        result = vkWaitForFences(device->handle, 1, &fence, VK_TRUE, poll ? 0 : UINT64_MAX);
    vulkan_check(result, "vkWaitForFences");
    VK_CHECK(vkResetFences(device->handle, 1, &fence));
    return first == VK_SUCCESS;
}

uint64_t submission_send(const Device *device, const VkCommandBuffer *buffers, uint32_t count,
                         VkFence fence) {
    VkSubmitInfo info = {STYPE(SUBMIT_INFO), .commandBufferCount = count, .pCommandBuffers = buffers};
    if (device->adapter.info.type != DEVICE_SOFTWARE) {
        VK_CHECK(vkQueueSubmit(device->queue, 1, &info, fence));
        return 0;
    }
    uint64_t outer_ns = clock_now_ns();
    ThreadUsage before = clock_thread_usage();
    uint64_t start_ns = clock_now_ns();
    VK_CHECK(vkQueueSubmit(device->queue, 1, &info, fence));
    uint64_t own_ns = clock_now_ns() - start_ns;
    ThreadUsage after = clock_thread_usage();
    if (after.preemptions != before.preemptions)
        own_ns = MIN(own_ns, after.cpu_ns - before.cpu_ns);
    return clock_now_ns() - outer_ns - own_ns;
}
