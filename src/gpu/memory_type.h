// Which of a device's types of memory serves a purpose.
#pragma once

#include "gpu/vulkan.h"

typedef enum {
    MEMORY_DEVICE,
    MEMORY_STREAM,   // Written by the CPU in each frame: the device's own where that can be mapped.
    MEMORY_STAGING,  // The host's, cached where there is such.
    MEMORY_LAZY,     // Lazily allocated where the device can; else as MEMORY_DEVICE.
    MEMORY_UNMAPPED, // As MEMORY_STREAM, but an allocation of its own that the caller maps.
} MemoryKind;

// `used` has the bytes that the caller already holds of each heap.
uint32_t memory_type_choose(const VkPhysicalDeviceMemoryProperties *memory, const VkDeviceSize *used,
                            VkMemoryRequirements need, MemoryKind kind);
