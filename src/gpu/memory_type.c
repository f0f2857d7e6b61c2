#include "gpu/memory_type.h"

#define LOCAL VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define HOST (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

static const struct {
    VkMemoryPropertyFlags preferred, required;
} FLAGS[] = {
    [MEMORY_DEVICE] = {LOCAL, LOCAL},
    [MEMORY_STREAM] = {HOST | LOCAL, HOST},
    [MEMORY_STAGING] = {HOST | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, HOST},
    [MEMORY_LAZY] = {VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT, LOCAL},
    [MEMORY_UNMAPPED] = {HOST | LOCAL, HOST},
};

// Without resizable BAR, the mappable part of the device's memory is 256 MB for all programs together, so
// only half of a heap counts as room. NVK lists that part before the host's memory, so the fallback needs
// room too.
uint32_t memory_type_choose(const VkPhysicalDeviceMemoryProperties *memory, const VkDeviceSize *used,
                            VkMemoryRequirements need, MemoryKind kind) {
    const struct {
        VkMemoryPropertyFlags flags;
        bool needs_room;
    } tries[] = {{FLAGS[kind].preferred, true}, {FLAGS[kind].required, true}, {FLAGS[kind].required, false}};
    for (size_t attempt = 0; attempt < COUNT_OF(tries); attempt++) {
        for (uint32_t i = 0; i < memory->memoryTypeCount; i++) {
            VkMemoryType type = memory->memoryTypes[i];
            bool has_room = used[type.heapIndex] + need.size <= memory->memoryHeaps[type.heapIndex].size / 2;
            if ((need.memoryTypeBits >> i & 1) &&
                (type.propertyFlags & tries[attempt].flags) == tries[attempt].flags &&
                (has_room || !tries[attempt].needs_room))
                return i;
        }
    }
    fatal("the device lacks a kind of memory that Vulkan guarantees");
}
