#include "gpu/scope.h"

#include "base/containers.h"

#include <string.h>

// A device may allow only 4096 allocations, so resources share blocks, which grow with the scope.
#define SMALLEST_BLOCK ((VkDeviceSize)2 << 20)
#define LARGEST_SHARED_BLOCK ((VkDeviceSize)128 << 20)

struct Owned {
    VkObjectType type;
    union {
        VkBuffer Buffer;
        VkBufferView BufferView;
        VkEvent Event;
        VkImage Image;
        VkImageView ImageView;
        VkSampler Sampler;
        VkRenderPass RenderPass;
        VkFramebuffer Framebuffer;
        VkDescriptorSetLayout DescriptorSetLayout;
        VkDescriptorPool DescriptorPool;
        VkPipelineLayout PipelineLayout;
        VkPipelineCache PipelineCache;
        VkPipeline Pipeline;
        VkShaderModule ShaderModule;
        VkCommandPool CommandPool;
        VkQueryPool QueryPool;
        VkFence Fence;
        VkSemaphore Semaphore;
        VkSwapchainKHR SwapchainKHR;
        VkDescriptorUpdateTemplate DescriptorUpdateTemplate;
        VkShaderEXT ShaderEXT;
#if HAS_GENERATED_COMMANDS
        VkIndirectCommandsLayoutEXT IndirectCommandsLayoutEXT;
        VkIndirectExecutionSetEXT IndirectExecutionSetEXT;
#endif
    } as;
};

struct Block {
    VkDeviceMemory memory;
    VkDeviceSize size, used;
    char *mapped;
    uint32_t type;
    MemoryKind kind;
    bool for_images; // Kept apart from buffers, so that bufferImageGranularity never applies.
};

void scope_own(Scope *scope, VkObjectType type, const void *handle) {
    Owned owned = {.type = type};
    memcpy(&owned.as, handle, sizeof owned.as);
    arrput(scope->owned, owned);
}

static void destroy(VkDevice device, Owned owned) {
#define DESTROY(TYPE, Name)                                                                                  \
    case VK_OBJECT_TYPE_##TYPE:                                                                              \
        vkDestroy##Name(device, owned.as.Name, NULL);                                                        \
        break
    switch (owned.type) {
        DESTROY(BUFFER, Buffer);
        DESTROY(BUFFER_VIEW, BufferView);
        DESTROY(EVENT, Event);
        DESTROY(IMAGE, Image);
        DESTROY(IMAGE_VIEW, ImageView);
        DESTROY(SAMPLER, Sampler);
        DESTROY(RENDER_PASS, RenderPass);
        DESTROY(FRAMEBUFFER, Framebuffer);
        DESTROY(DESCRIPTOR_SET_LAYOUT, DescriptorSetLayout);
        DESTROY(DESCRIPTOR_POOL, DescriptorPool);
        DESTROY(PIPELINE_LAYOUT, PipelineLayout);
        DESTROY(PIPELINE_CACHE, PipelineCache);
        DESTROY(PIPELINE, Pipeline);
        DESTROY(SHADER_MODULE, ShaderModule);
        DESTROY(COMMAND_POOL, CommandPool);
        DESTROY(QUERY_POOL, QueryPool);
        DESTROY(FENCE, Fence);
        DESTROY(SEMAPHORE, Semaphore);
        DESTROY(SWAPCHAIN_KHR, SwapchainKHR);
        DESTROY(DESCRIPTOR_UPDATE_TEMPLATE, DescriptorUpdateTemplate);
#if HAS_SHADER_OBJECTS
        DESTROY(SHADER_EXT, ShaderEXT);
#endif
#if HAS_GENERATED_COMMANDS
        DESTROY(INDIRECT_COMMANDS_LAYOUT_EXT, IndirectCommandsLayoutEXT);
        DESTROY(INDIRECT_EXECUTION_SET_EXT, IndirectExecutionSetEXT);
#endif
    default:
        fatal("a scope cannot destroy objects of type %d", owned.type);
    }
}

void scope_clear(Scope *scope) {
    for (size_t i = arrlenu(scope->owned); i-- > 0;)
        destroy(scope->device->handle, scope->owned[i]);
    for (size_t i = 0; i < arrlenu(scope->blocks); i++)
        vkFreeMemory(scope->device->handle, scope->blocks[i].memory, NULL);
    for (size_t i = 0; i < arrlenu(scope->host_blocks); i++)
        memory_free_aligned(scope->host_blocks[i]);
    arrfree(scope->host_blocks);
    arrfree(scope->owned);
    arrfree(scope->blocks);
    scope->contents = 0;
}

bool scope_holds(Scope *scope, uint64_t digest) {
    if (scope->contents == digest)
        return true;
    scope_clear(scope);
    scope->contents = digest;
    return false;
}

void *scope_alloc(Scope *scope, size_t count, size_t size) {
    void *block = memory_alloc_aligned(count, size);
    arrput(scope->host_blocks, block);
    return memset(block, 0, count * size);
}

static uint32_t memory_type(const Scope *scope, VkMemoryRequirements need, MemoryKind kind) {
    const VkPhysicalDeviceMemoryProperties *memory = &scope->device->adapter.memory;
    VkDeviceSize used[VK_MAX_MEMORY_HEAPS] = {0};
    for (size_t i = 0; i < arrlenu(scope->blocks); i++)
        used[memory->memoryTypes[scope->blocks[i].type].heapIndex] += scope->blocks[i].size;
    return memory_type_choose(memory, used, need, kind);
}

static bool has_addresses(const Scope *scope) {
    return scope->device->features & FEATURE(BUFFER_ADDRESS);
}

static Block *add_block(Scope *scope, Block block) {
    VkMemoryAllocateInfo info = {STYPE(MEMORY_ALLOCATE_INFO), .allocationSize = block.size,
                                 .memoryTypeIndex = block.type};
    VkMemoryAllocateFlagsInfo addressed = {STYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    vulkan_chain_if(has_addresses(scope) && !block.for_images, &info, &addressed);
    VK_CHECK(vkAllocateMemory(scope->device->handle, &info, NULL, &block.memory));
    if (block.kind == MEMORY_STREAM || block.kind == MEMORY_STAGING)
        VK_CHECK(
            vkMapMemory(scope->device->handle, block.memory, 0, VK_WHOLE_SIZE, 0, (void **)&block.mapped));
    arrput(scope->blocks, block);
    return &arrlast(scope->blocks);
}

static const Block *allocate(Scope *scope, VkMemoryRequirements need, MemoryKind kind, bool for_images,
                             VkDeviceSize *offset) {
    Block fresh = {.type = memory_type(scope, need, kind), .kind = kind, .for_images = for_images};
    bool shared = kind != MEMORY_UNMAPPED && kind != MEMORY_LAZY;
    VkDeviceSize growth = SMALLEST_BLOCK;
    for (size_t i = 0; shared && i < arrlenu(scope->blocks); i++) {
        Block *block = &scope->blocks[i];
        if (block->type != fresh.type || block->kind != kind || block->for_images != for_images)
            continue;
        *offset = round_up(block->used, MAX(need.alignment, CACHE_LINE_BYTES));
        if (*offset + need.size <= block->size) {
            block->used = *offset + need.size;
            return block;
        }
        growth = MIN(2 * growth, LARGEST_SHARED_BLOCK);
    }
    *offset = 0;
    fresh.used = need.size;
    fresh.size = shared ? MAX(need.size, growth) : need.size;
    return add_block(scope, fresh);
}

Buffer scope_buffer(Scope *scope, VkDeviceSize size, VkBufferUsageFlags usage, MemoryKind kind) {
    return scope_buffer_as(scope, (VkMemoryRequirements){size, 1, UINT32_MAX}, usage, kind);
}

Buffer scope_buffer_as(Scope *scope, VkMemoryRequirements wanted, VkFlags64 usage, MemoryKind kind) {
    Buffer buffer = {.size = MAX(wanted.size, sizeof(uint32_t))};
    usage |= has_addresses(scope) ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0;
    VkBufferCreateInfo info = {STYPE(BUFFER_CREATE_INFO), .size = buffer.size,
                               .usage = (VkBufferUsageFlags)usage};
#if HAS_GENERATED_COMMANDS
    VkBufferUsageFlags2CreateInfoKHR wide = {STYPE(BUFFER_USAGE_FLAGS_2_CREATE_INFO_KHR), .usage = usage};
    vulkan_chain_if(usage > INT32_MAX, &info, &wide);
    info.usage = info.pNext ? 0 : info.usage;
#endif
    SCOPE_CREATE(scope, Buffer, BUFFER, &info, &buffer.handle);
    VkMemoryRequirements need;
    vkGetBufferMemoryRequirements(scope->device->handle, buffer.handle, &need);
    need.alignment = MAX(need.alignment, wanted.alignment);
    need.memoryTypeBits &= wanted.memoryTypeBits;
    VkDeviceSize offset;
    const Block *block = allocate(scope, need, kind, false, &offset);
    VK_CHECK(vkBindBufferMemory(scope->device->handle, buffer.handle, block->memory, offset));
    buffer.memory = block->memory;
    buffer.mapped = block->mapped ? block->mapped + offset : NULL;
    if (has_addresses(scope))
        buffer.address = vkGetBufferDeviceAddressKHR(
            scope->device->handle,
            &(VkBufferDeviceAddressInfo){STYPE(BUFFER_DEVICE_ADDRESS_INFO), .buffer = buffer.handle});
    return buffer;
}

Image scope_image(Scope *scope, ImageShape shape, MemoryKind kind) {
    Image image = {.extent = {shape.width, shape.height}, shape.format};
    VkImageCreateInfo info = {
        STYPE(IMAGE_CREATE_INFO),
        .imageType = VK_IMAGE_TYPE_2D,
        .format = shape.format,
        .extent = {shape.width, shape.height, 1},
        .mipLevels = shape.levels,
        .arrayLayers = 1,
        .samples = (VkSampleCountFlagBits)shape.samples,
        .usage = shape.usage,
    };
    SCOPE_CREATE(scope, Image, IMAGE, &info, &image.handle);
    VkMemoryRequirements need;
    vkGetImageMemoryRequirements(scope->device->handle, image.handle, &need);
    VkDeviceSize offset;
    const Block *block = allocate(scope, need, kind, true, &offset);
    VK_CHECK(vkBindImageMemory(scope->device->handle, image.handle, block->memory, offset));

    bool is_depth = shape.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkImageViewCreateInfo view = {
        STYPE(IMAGE_VIEW_CREATE_INFO),
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = shape.format,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                             shape.levels, 0, 1},
    };
    SCOPE_CREATE(scope, ImageView, IMAGE_VIEW, &view, &image.view);
    return image;
}

VkCommandPool scope_command_pool(Scope *scope) {
    VkCommandPool pool;
    VkCommandPoolCreateInfo info = {STYPE(COMMAND_POOL_CREATE_INFO),
                                    .queueFamilyIndex = scope->device->adapter.queue_family};
    SCOPE_CREATE(scope, CommandPool, COMMAND_POOL, &info, &pool);
    return pool;
}

VkCommandBuffer scope_commands(const Scope *scope, VkCommandPool pool, VkCommandBufferLevel level) {
    VkCommandBuffer commands;
    VkCommandBufferAllocateInfo info = {STYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = pool,
                                        .level = level, .commandBufferCount = 1};
    VK_CHECK(vkAllocateCommandBuffers(scope->device->handle, &info, &commands));
    return commands;
}

VkFence scope_fence(Scope *scope) {
    VkFence fence;
    SCOPE_CREATE(scope, Fence, FENCE, &(VkFenceCreateInfo){STYPE(FENCE_CREATE_INFO)}, &fence);
    return fence;
}

VkQueryPool scope_query_pool(Scope *scope, VkQueryType type, uint32_t count,
                             VkQueryPipelineStatisticFlags statistics) {
    VkQueryPool pool;
    VkQueryPoolCreateInfo info = {STYPE(QUERY_POOL_CREATE_INFO), .queryType = type, .queryCount = count,
                                  .pipelineStatistics = statistics};
    SCOPE_CREATE(scope, QueryPool, QUERY_POOL, &info, &pool);
    return pool;
}
