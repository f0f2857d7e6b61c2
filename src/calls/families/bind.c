// Binds of descriptors, each followed by a draw that reads them.
#include "calls/bindings.h"
#include "calls/call.h"

static void create(Caller *caller) {
    call_create_program(caller);
    const SetLayout *layout = &caller->programs[0].set;
    caller->own = bindings_create(caller->scope, caller->fixtures, layout, !layout->flags);
}

#define BINDINGS ((const Bindings *)caller->own)
#define AT_SET_0 commands, VK_PIPELINE_BIND_POINT_GRAPHICS, caller->programs[0].layout, 0

static const uint32_t DYNAMIC_OFFSETS[MOST_DESCRIPTORS + 1] = {0, RANGE_BYTES, 0, RANGE_BYTES,
                                                               0, RANGE_BYTES, 0, RANGE_BYTES};

REPEAT_AND_DRAW(set, vkCmdBindDescriptorSets(AT_SET_0, 1, &BINDINGS->sets[side], 0, NULL))
REPEAT_AND_DRAW(offsets, vkCmdBindDescriptorSets(AT_SET_0, 1, BINDINGS->sets,
                                                 caller->call->program.descriptors, &DYNAMIC_OFFSETS[side]))
REPEAT_AND_DRAW(push, vkCmdPushDescriptorSetKHR(AT_SET_0, 1, &BINDINGS->writes[side]))

typedef struct {
    VkDescriptorBufferBindingInfoEXT binding;
    VkDeviceSize offsets[2];
} DescriptorBuffer;

static void create_buffer(Caller *caller) {
    create(caller);
    const Bindings *bindings = caller->own;
    const Adapter *adapter = &caller->scope->device->adapter;
    VkDescriptorSetLayout layout = caller->programs[0].set.handle;
    VkPhysicalDeviceDescriptorBufferPropertiesEXT device = {
        STYPE(PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_PROPERTIES_EXT)};
    adapter_properties(adapter, &device);
    VkDeviceSize set_bytes, start;
    vkGetDescriptorSetLayoutSizeEXT(caller->device, layout, &set_bytes);
    vkGetDescriptorSetLayoutBindingOffsetEXT(caller->device, layout, 0, &start);
    set_bytes = round_up(set_bytes, device.descriptorBufferOffsetAlignment);
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_RESOURCE_DESCRIPTOR_BUFFER_BIT_EXT |
                                     VK_BUFFER_USAGE_SAMPLER_DESCRIPTOR_BUFFER_BIT_EXT;
    Buffer buffer = scope_buffer_as(
        caller->scope,
        (VkMemoryRequirements){2 * set_bytes, device.descriptorBufferOffsetAlignment, UINT32_MAX}, usage,
        MEMORY_STREAM);
    DescriptorBuffer *made = caller->own = scope_alloc(caller->scope, 1, sizeof *made);
    *made = (DescriptorBuffer){{STYPE(DESCRIPTOR_BUFFER_BINDING_INFO_EXT), .address = buffer.address,
                                .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT},
                               {0, set_bytes}};
    for (uint32_t side = 0; side < COUNT_OF(made->offsets); side++)
        vkGetDescriptorEXT(caller->device, &bindings->gets[side],
                           bindings_descriptor_bytes(adapter, bindings->gets[side].type),
                           buffer.mapped + made->offsets[side] + start);
}

#define BUFFER ((const DescriptorBuffer *)caller->own)

static void start_buffer(const Caller *caller) {
    call_bind_program(caller);
    vkCmdBindDescriptorBuffersEXT(caller->commands, 1, &BUFFER->binding);
}

static const uint32_t FIRST_BUFFER = 0;
REPEAT_AND_DRAW(buffer_offset,
                vkCmdSetDescriptorBufferOffsetsEXT(AT_SET_0, 1, &FIRST_BUFFER, &BUFFER->offsets[side]))

#define ROW(name, call, loop, TYPE, count, flags)                                                            \
    {DRAWS("bind/" name, call, loop), READS(TYPE, count, flags),                                             \
     .program.samples_image = VK_DESCRIPTOR_TYPE_##TYPE == VK_DESCRIPTOR_TYPE_SAMPLER, .create = create,     \
     .start = call_bind_program},
#define ONE_AND_MANY(way, call, loop, flags, name, TYPE, many)                                               \
    ROW(way "-1-" name, call, loop, TYPE, 1, flags) ROW(way "-" #many "-" name, call, loop, TYPE, many, flags)
#define SETS(...) ONE_AND_MANY("set", "vkCmdBindDescriptorSets", set, 0, __VA_ARGS__)
#define OFFSETS(...) ONE_AND_MANY("offset", "vkCmdBindDescriptorSets", offsets, 0, __VA_ARGS__)
#define PUSHES(...) ONE_AND_MANY("push", "vkCmdPushDescriptorSetKHR", push, PUSHED_SET, __VA_ARGS__)
#define BUFFERS(name, TYPE, many)                                                                            \
    {DRAWS("bind/buffer-" name, "vkCmdSetDescriptorBufferOffsetsEXT", buffer_offset),                        \
     READS(TYPE, 1, BUFFERED_SET), .create = create_buffer, .start = start_buffer},

// clang-format off
static const Call calls[] = {
    READ_TYPES(SETS)
    SAMPLER_TYPE(SETS)
    INPUT_TYPE(SETS)
    OFFSETS("uniform-buffer", UNIFORM_BUFFER_DYNAMIC, 8)
    OFFSETS("storage-buffer", STORAGE_BUFFER_DYNAMIC, 4)
    READ_TYPES(PUSHES)
    READ_TYPES(BUFFERS)
};
// clang-format on

const CallFamily calls_bind = {calls, COUNT_OF(calls)};
