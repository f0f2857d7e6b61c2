// Writing descriptors and managing their sets. Nothing is drawn.
#include "calls/bindings.h"
#include "calls/call.h"

enum { WRITES_IN_A_BATCH = 256, SETS_IN_A_BATCH = 256, MOST_POOLS = 64 };

typedef struct {
    const Bindings *bindings;
    VkDescriptorUpdateTemplate template;
    VkCopyDescriptorSet copies[2];
    size_t descriptor_bytes;
    char *descriptor;
} Writer;

static VkDescriptorUpdateTemplate create_template(const Caller *caller, const Bindings *bindings) {
    const Program *program = caller->programs;
    VkDescriptorUpdateTemplateCreateInfo info = {
        STYPE(DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO),
        .descriptorUpdateEntryCount = 1,
        .pDescriptorUpdateEntries = &bindings->entry,
        .templateType = program->set.flags ? VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR
                                           : VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET,
        .descriptorSetLayout = program->set.handle,
        .pipelineLayout = program->layout};
    VkDescriptorUpdateTemplate template;
    SCOPE_CREATE(caller->scope, DescriptorUpdateTemplate, DESCRIPTOR_UPDATE_TEMPLATE, &info, &template);
    return template;
}

static void create_writer(Caller *caller) {
    const ProgramKey *key = &caller->call->program;
    caller->programs[0] = program_lay_out(caller->scope, key);
    const Bindings *bindings =
        bindings_create(caller->scope, caller->fixtures, &caller->programs[0].set, !key->set_flags);
    Writer *writer = caller->own = scope_alloc(caller->scope, 1, sizeof *writer);
    writer->bindings = bindings;
    for (uint32_t side = 0; side < COUNT_OF(writer->copies); side++)
        writer->copies[side] =
            (VkCopyDescriptorSet){STYPE(COPY_DESCRIPTOR_SET), .srcSet = bindings->sets[side],
                                  .dstSet = bindings->sets[2], .descriptorCount = key->descriptors};
    if (key->set_flags & BUFFERED_SET) {
        writer->descriptor_bytes = bindings_descriptor_bytes(&caller->scope->device->adapter, key->type);
        writer->descriptor = scope_alloc(caller->scope, writer->descriptor_bytes, 1);
    } else {
        writer->template = create_template(caller, bindings);
    }
}

#define WRITER ((const Writer *)caller->own)
REPEAT(write, vkUpdateDescriptorSets(caller->device, 1, &WRITER->bindings->writes[side], 0, NULL))
REPEAT(by_template, vkUpdateDescriptorSetWithTemplate(caller->device, WRITER->bindings->sets[2],
                                                      WRITER->template, &WRITER->bindings->infos[side]))
REPEAT(copy, vkUpdateDescriptorSets(caller->device, 0, NULL, 1, &WRITER->copies[side]))
REPEAT(push, vkCmdPushDescriptorSetWithTemplateKHR(commands, WRITER->template, caller->programs[0].layout, 0,
                                                   &WRITER->bindings->infos[side]))
REPEAT(get, vkGetDescriptorEXT(caller->device, &WRITER->bindings->gets[side], WRITER->descriptor_bytes,
                               WRITER->descriptor))

// A call's `count` is the sets that it allocates, or that each pool holds when it is reset.
typedef struct {
    VkDescriptorPool pools[MOST_POOLS];
    VkDescriptorSetAllocateInfo allocation;
    VkDescriptorSet *sets;
} Pools;

static void create_pools(Caller *caller, uint32_t pool_count, uint32_t sets_in_a_pool) {
    uint32_t count = caller->call->count;
    caller->programs[0] = program_lay_out(caller->scope, &caller->call->program);
    const SetLayout *layout = &caller->programs[0].set;
    Pools *pools = caller->own = scope_alloc(caller->scope, 1, sizeof *pools);
    for (uint32_t i = 0; i < pool_count; i++)
        pools->pools[i] = descriptors_pool(caller->scope, layout, sets_in_a_pool);
    VkDescriptorSetLayout *layouts = scope_alloc(caller->scope, count, sizeof(VkDescriptorSetLayout));
    for (uint32_t i = 0; i < count; i++)
        layouts[i] = layout->handle;
    pools->allocation =
        (VkDescriptorSetAllocateInfo){STYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = pools->pools[0],
                                      .descriptorSetCount = count, .pSetLayouts = layouts};
    pools->sets = scope_alloc(caller->scope, count, sizeof(VkDescriptorSet));
}

#define POOLS ((const Pools *)caller->own)

static void create_one_pool(Caller *caller) {
    create_pools(caller, 1, SETS_IN_A_BATCH);
}

static void empty_pool(const Caller *caller) {
    VK_CHECK(vkResetDescriptorPool(caller->device, POOLS->pools[0], 0));
}

static void create_pool_for_each_reset(Caller *caller) {
    create_pools(caller, caller->call->repeats, caller->call->count);
}

static void fill_pools(const Caller *caller) {
    VkDescriptorSetAllocateInfo allocation = POOLS->allocation;
    for (uint32_t i = 0; i < caller->call->repeats; i++) {
        allocation.descriptorPool = POOLS->pools[i];
        // An empty batch leaves them full.
        VK_CHECK(vkResetDescriptorPool(caller->device, allocation.descriptorPool, 0));
        VK_CHECK(vkAllocateDescriptorSets(caller->device, &allocation, POOLS->sets));
    }
}

REPEAT(allocate, VK_CHECK(vkAllocateDescriptorSets(caller->device, &POOLS->allocation, POOLS->sets)))
REPEAT(reset, VK_CHECK(vkResetDescriptorPool(caller->device, POOLS->pools[i], 0)))

#define ROW(name, call, loop, flags, TYPE, count)                                                            \
    {.label = "descriptor/" name,                                                                            \
     .makes = (call),                                                                                        \
     .repeat = (loop),                                                                                       \
     .place = (flags) == PUSHED_SET ? PLACE_COMMANDS : PLACE_HOST,                                           \
     .repeats = WRITES_IN_A_BATCH,                                                                           \
     .create = create_writer,                                                                                \
     READS(TYPE, count, flags)},
#define ONE_AND_MANY(way, call, loop, flags, name, TYPE, many)                                               \
    ROW(way "-1-" name, call, loop, flags, TYPE, 1) ROW(way "-" #many "-" name, call, loop, flags, TYPE, many)
#define WRITES(...) ONE_AND_MANY("write", "vkUpdateDescriptorSets", write, 0, __VA_ARGS__)
#define TEMPLATES(...)                                                                                       \
    ONE_AND_MANY("template", "vkUpdateDescriptorSetWithTemplate", by_template, 0, __VA_ARGS__)
#define COPIES(...) ONE_AND_MANY("copy", "vkUpdateDescriptorSets", copy, 0, __VA_ARGS__)
#define PUSHES(...)                                                                                          \
    ONE_AND_MANY("push", "vkCmdPushDescriptorSetWithTemplateKHR", push, PUSHED_SET, __VA_ARGS__)
#define GETS(name, TYPE, many) ROW("get-" name, "vkGetDescriptorEXT", get, BUFFERED_SET, TYPE, 1)
#define ALL_TYPES(WAY) READ_TYPES(WAY) SAMPLER_TYPE(WAY) INPUT_TYPE(WAY)

#define POOL_ROW(name, call, loop, sets)                                                                     \
    .label = "descriptor/" name, .makes = (call), .repeat = (loop), .count = (sets),                         \
    READS(COMBINED_IMAGE_SAMPLER, 1, 0)
#define ALLOCATES(name, sets)                                                                                \
    {POOL_ROW(name, "vkAllocateDescriptorSets", allocate, sets), .repeats = SETS_IN_A_BATCH / (sets),        \
     .create = create_one_pool, .refill = empty_pool},
#define RESETS(name, sets, pools)                                                                            \
    {POOL_ROW(name, "vkResetDescriptorPool", reset, sets), .repeats = (pools),                               \
     .create = create_pool_for_each_reset, .refill = fill_pools},

// clang-format off
static const Call calls[] = {
    ALL_TYPES(WRITES)
    ALL_TYPES(TEMPLATES)
    ALL_TYPES(COPIES)
    ALL_TYPES(PUSHES)
    ALL_TYPES(GETS)
    ALLOCATES("allocate-1-set", 1)
    ALLOCATES("allocate-16-sets", 16)
    RESETS("reset-pool-of-1", 1, MOST_POOLS)
    RESETS("reset-pool-of-1000", 1000, 4)
};
// clang-format on

const CallFamily calls_descriptor = {calls, COUNT_OF(calls)};
