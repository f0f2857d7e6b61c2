// Submissions, and all that can go wrong around them.
#include "layer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { HITCH_NS = 50000000 };

static atomic_bool device_lost;
static _Atomic uint64_t gpu_idle_ns; // As GPU_DELAY_MS has it.

static bool fault_is(const char *kind) {
    return !strcmp(config.fault, kind);
}

VkResult fault_at(const char *place) {
    if (!*config.fault || strcmp(config.fault_at, place) != 0)
        return VK_SUCCESS;
    log_event("fault", ",\"kind\":\"%s\"", config.fault);
    if (fault_is("crash"))
        crash();
    if (fault_is("kill"))
        be_killed();
    if (fault_is("exit"))
        _exit(0);
    if (fault_is("print"))
        puts("chatter from the driver");
    while (fault_is("hang"))
        sleep(1);
    device_lost = fault_is("lost") || fault_is("lost-in-wait");
    return fault_is("lost")          ? VK_ERROR_DEVICE_LOST
           : fault_is("init-failed") ? VK_ERROR_INITIALIZATION_FAILED
           : fault_is("no-memory")   ? VK_ERROR_OUT_OF_HOST_MEMORY
                                     : VK_SUCCESS;
}

VkResult hook_EnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *devices) {
    VkResult result = fault_at("enumerate");
    return result == VK_SUCCESS ? next.EnumeratePhysicalDevices(instance, count, devices) : result;
}

void hook_DestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator) {
    any_call_log_counts();
    fault_at("teardown");
    next.DestroyDevice(device, allocator);
}

VkResult hook_AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    if (config.max_allocation >= 0 && info->allocationSize > (uint64_t)config.max_allocation)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return next.AllocateMemory(device, info, allocator, memory);
}

void block_in(const char *place) {
    if (!strcmp(config.block_in, place))
        delay_ns((int64_t)(gpu_idle_ns - now_ns()));
}

VkResult hook_MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                        VkMemoryMapFlags flags, void **mapped) {
    block_in("map");
    return next.MapMemory(device, memory, offset, size, flags, mapped);
}

static void delay_submission(const Tally *tally) {
    static int64_t frames;
    block_in("submit");
    work_ns(config.submit_delay_ms * 1000000);
    if (tally->draw_calls && config.hitch_every > 0 && ++frames % config.hitch_every == 0)
        delay_ns(HITCH_NS);
}

VkResult hook_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence) {
    Tally sum = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < submits[i].commandBufferCount; j++)
            tally_add(&sum, &TRACKED(submits[i].pCommandBuffers[j])->tally);
#define TALLY_FORMAT(name) ",\"" #name "\":%" PRIu64
#define TALLY_VALUE(name) , sum.name
    log_event("submit", ",\"ms\":%.3f,\"core\":%d" TALLIES(TALLY_FORMAT), (double)now_ns() / 1e6,
              current_core() TALLIES(TALLY_VALUE));

    bool chosen = config.only_draws < 0 || sum.draw_calls == (uint64_t)config.only_draws;
    VkResult result = chosen ? fault_at("submit") : VK_SUCCESS;
    if (result != VK_SUCCESS)
        return result;
    delay_submission(&sum);
    if (config.deferred_us > 0)
        work_ns(config.deferred_us * 1000 * (int64_t)sum.draw_calls);
    if (fence) {
        uint64_t late_ns = chosen && config.gpu_delay_ms > 0 ? (uint64_t)config.gpu_delay_ms * 1000000 : 0;
        TRACKED(fence)->signals_ns = chosen && fault_is("stall") ? UINT64_MAX
                                     : late_ns                   ? now_ns() + late_ns
                                                                 : 0;
        gpu_idle_ns = TRACKED(fence)->signals_ns;
    }
    result = next.QueueSubmit(queue, count, submits, fence);
    if (config.queue_draws >= 0 && sum.draw_calls > (uint64_t)config.queue_draws)
        delay_ns(config.gpu_delay_ms * 1000000 / 2);
    while (fence && !strcmp(config.block_in, "after-submit") &&
           next.GetFenceStatus(the_device, fence) == VK_NOT_READY)
        continue;
    return result;
}

// Treats every wait as one for all of its fences.
VkResult hook_WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                            uint64_t timeout_ns) {
    if (device_lost)
        return VK_ERROR_DEVICE_LOST;
    uint64_t start_ns = now_ns();
    for (uint32_t i = 0; i < count; i++) {
        while (now_ns() < TRACKED(fences[i])->signals_ns) {
            if (now_ns() - start_ns >= timeout_ns)
                return VK_TIMEOUT;
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
    }
    return next.WaitForFences(device, count, fences, all, timeout_ns);
}

VkResult hook_GetFenceStatus(VkDevice device, VkFence fence) {
    VkResult result = hook_WaitForFences(device, 1, &fence, VK_TRUE, 0);
    return result == VK_TIMEOUT ? VK_NOT_READY : result;
}
