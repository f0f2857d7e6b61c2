// A scope owns Vulkan objects and their memory, and destroys them in reverse order.
#pragma once

#include "gpu/device.h"
#include "gpu/memory_type.h"

typedef struct Owned Owned;
typedef struct Block Block;

typedef struct {
    const Device *device;
    Owned *owned;
    Block *blocks;
    void **host_blocks;
    uint64_t contents; // See scope_holds().
} Scope;

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    VkDeviceAddress address; // 0 unless buffer addresses are enabled.
    char *mapped;            // For MEMORY_STREAM and MEMORY_STAGING; coherent.
} Buffer;

typedef struct {
    VkImage handle;
    VkImageView view;
    VkExtent2D extent;
    VkFormat format;
} Image;

typedef struct {
    VkFormat format;
    uint32_t width, height, levels, samples;
    VkImageUsageFlags usage;
} ImageShape;

// Leaves the scope empty and ready for more. The device must be done with its objects.
void scope_clear(Scope *scope);

// For a scope that serves as a cache: true if it was filled for this digest; else clears it for that.
bool scope_holds(Scope *scope, uint64_t digest);

// `handle` points to one.
void scope_own(Scope *scope, VkObjectType type, const void *handle);

// SCOPE_CREATE(scope, Fence, FENCE, &info, &fence) calls vkCreateFence.
#define SCOPE_CREATE(scope, Name, TYPE, info, out)                                                           \
    (VK_CHECK(vkCreate##Name((scope)->device->handle, info, NULL, out)),                                     \
     scope_own(scope, VK_OBJECT_TYPE_##TYPE, out))

// Zeroed memory of the host, on cache lines of its own.
void *scope_alloc(Scope *scope, size_t count, size_t size);
Buffer scope_buffer(Scope *scope, VkDeviceSize size, VkBufferUsageFlags usage, MemoryKind kind);
// With the `size`, at least the alignment and one of the memory types that are wanted. The usage may have 64
// bits.
Buffer scope_buffer_as(Scope *scope, VkMemoryRequirements wanted, VkFlags64 usage, MemoryKind kind);
Image scope_image(Scope *scope, ImageShape shape, MemoryKind kind);
VkCommandPool scope_command_pool(Scope *scope);
VkCommandBuffer scope_commands(const Scope *scope, VkCommandPool pool, VkCommandBufferLevel level);
VkFence scope_fence(Scope *scope);
VkQueryPool scope_query_pool(Scope *scope, VkQueryType type, uint32_t count,
                             VkQueryPipelineStatisticFlags statistics);
