// Submissions, and the life of a command buffer. A row's `count` is how many command buffers a repetition
// takes.
#include "calls/call.h"

enum { MANY = 50, MOST_BUFFERS = 200, BEGINS_IN_A_BATCH = 64 };

// No command buffer is used twice in a batch, so none needs the flag for simultaneous use.
typedef struct {
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBufferAllocateInfo allocation;
    VkCommandBufferInheritanceInfo inheritance;
    VkCommandBufferBeginInfo begin;
    VkCommandBuffer buffers[MOST_BUFFERS];
    VkSubmitInfo submissions[MOST_BUFFERS];
    VkCommandBufferSubmitInfo buffers2[MOST_BUFFERS];
    VkSubmitInfo2 submissions2[MOST_BUFFERS];
} Buffers;

// A row's `variant`.
enum { SECONDARY = 1 << 0, RESETS_EACH = 1 << 1, SUBMITS_EACH = 1 << 2 };

#define BUFFERS ((Buffers *)caller->own)

static void create(Caller *caller) {
    const Call *call = caller->call;
    const Device *device = caller->scope->device;
    Buffers *made = caller->own = scope_alloc(caller->scope, 1, sizeof *made);
    made->queue = device->queue;
    VkCommandPoolCreateInfo pool = {
        STYPE(COMMAND_POOL_CREATE_INFO),
        .flags = call->variant & RESETS_EACH ? VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT : 0,
        .queueFamilyIndex = device->adapter.queue_family};
    SCOPE_CREATE(caller->scope, CommandPool, COMMAND_POOL, &pool, &made->pool);
    bool is_secondary = call->variant & SECONDARY;
    made->allocation = (VkCommandBufferAllocateInfo){
        STYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = made->pool,
        .level = is_secondary ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1};
    made->inheritance = (VkCommandBufferInheritanceInfo){
        STYPE(COMMAND_BUFFER_INHERITANCE_INFO),
        .renderPass = caller->fixtures->passes[0][VK_ATTACHMENT_LOAD_OP_CLEAR].classic.renderPass};
    made->begin = (VkCommandBufferBeginInfo){
        STYPE(COMMAND_BUFFER_BEGIN_INFO),
        .flags = is_secondary ? VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT : 0,
        .pInheritanceInfo = is_secondary ? &made->inheritance : NULL};
    for (uint32_t i = 0; i < (call->place == PLACE_HOST ? 1 : call->repeats * call->count); i++)
        made->buffers[i] = scope_commands(caller->scope, made->pool, made->allocation.level);
}

// Each has a barrier, since a driver may skip an empty one.
static void create_submissions(Caller *caller) {
    create(caller);
    const Call *call = caller->call;
    Buffers *made = caller->own;
    for (uint32_t i = 0; i < call->repeats * call->count; i++) {
        VK_CHECK(vkBeginCommandBuffer(made->buffers[i], &made->begin));
        vulkan_barrier(made->buffers[i], VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
        VK_CHECK(vkEndCommandBuffer(made->buffers[i]));
        made->buffers2[i] =
            (VkCommandBufferSubmitInfo){STYPE(COMMAND_BUFFER_SUBMIT_INFO), .commandBuffer = made->buffers[i]};
    }
    uint32_t in_one = call->variant & SUBMITS_EACH ? MIN(call->count, 1) : call->count;
    for (uint32_t i = 0; i < MOST_BUFFERS && (size_t)i * in_one < MOST_BUFFERS; i++) {
        made->submissions[i] = (VkSubmitInfo){STYPE(SUBMIT_INFO), .commandBufferCount = in_one,
                                              .pCommandBuffers = &made->buffers[(size_t)i * in_one]};
        made->submissions2[i] = (VkSubmitInfo2){STYPE(SUBMIT_INFO_2), .commandBufferInfoCount = in_one,
                                                .pCommandBufferInfos = &made->buffers2[(size_t)i * in_one]};
    }
}

static void await_queue(const Caller *caller) {
    VK_CHECK(vkQueueWaitIdle(BUFFERS->queue));
}

REPEAT(submit, VK_CHECK(vkQueueSubmit(BUFFERS->queue, 1, &BUFFERS->submissions[i], VK_NULL_HANDLE)))
REPEAT(submit2, VK_CHECK(vkQueueSubmit2KHR(BUFFERS->queue, 1, &BUFFERS->submissions2[i], VK_NULL_HANDLE)))
REPEAT(submit_many,
       VK_CHECK(vkQueueSubmit(BUFFERS->queue, MANY, &BUFFERS->submissions[(size_t)i * MANY], VK_NULL_HANDLE)))

#define BEGIN_AND_END                                                                                        \
    VK_CHECK(vkBeginCommandBuffer(*BUFFERS->buffers, &BUFFERS->begin));                                      \
    VK_CHECK(vkEndCommandBuffer(*BUFFERS->buffers))
REPEAT(begin, BEGIN_AND_END)
REPEAT(reset_buffer, VK_CHECK(vkResetCommandBuffer(*BUFFERS->buffers, 0)); BEGIN_AND_END)
REPEAT(reset_pool, VK_CHECK(vkResetCommandPool(caller->device, BUFFERS->pool, 0)); BEGIN_AND_END)
REPEAT(allocate, vkFreeCommandBuffers(caller->device, BUFFERS->pool, 1, BUFFERS->buffers);
       VK_CHECK(vkAllocateCommandBuffers(caller->device, &BUFFERS->allocation, BUFFERS->buffers));
       BEGIN_AND_END)

// Each binds its state and draws once.
static void create_secondaries(Caller *caller) {
    create(caller);
    call_create_program(caller);
    for (uint32_t i = 0; i < caller->call->repeats * caller->call->count; i++) {
        caller->commands = BUFFERS->buffers[i];
        VK_CHECK(vkBeginCommandBuffer(caller->commands, &BUFFERS->begin));
        call_bind_program(caller);
        vkCmdDrawIndexed(caller->commands, 3, 1, 0, 0, 0);
        VK_CHECK(vkEndCommandBuffer(caller->commands));
    }
}

REPEAT(execute, vkCmdExecuteCommands(commands, caller->call->count,
                                     &BUFFERS->buffers[(size_t)i * caller->call->count]))

#define ROW(name, calls, loop, at, batch)                                                                    \
    .label = "submit/" name, .makes = (calls), .repeat = (loop), .place = (at), .repeats = (batch)
#define SUBMITS(name, call, loop, batch, buffers)                                                            \
    ROW(name, call, loop, PLACE_QUEUE, batch), .count = (buffers), .create = create_submissions,             \
                                               .refill = await_queue
#define BEGINS(name, calls, loop)                                                                            \
    ROW(name, calls "vkBeginCommandBuffer, vkEndCommandBuffer", loop, PLACE_HOST, BEGINS_IN_A_BATCH),        \
        .create = create
#define EXECUTES(name, batch, buffers)                                                                       \
    ROW(name, "vkCmdExecuteCommands", execute, PLACE_SECONDARIES, batch),                                    \
        .count = (buffers), .create = create_secondaries, .variant = SECONDARY

// clang-format off
static const Call calls[] = {
    {SUBMITS("empty", "vkQueueSubmit", submit, 16, 0)},
    {SUBMITS("50-empty", "vkQueueSubmit", submit_many, 2, 0)},
    {SUBMITS("1-buffer", "vkQueueSubmit", submit, 16, 1)},
    {SUBMITS("1-buffer-2", "vkQueueSubmit2", submit2, 16, 1), .features = FEATURE(SYNCHRONIZATION_2)},
    {SUBMITS("50-buffers", "vkQueueSubmit", submit, 2, MANY)},
    {SUBMITS("50-submissions", "vkQueueSubmit", submit_many, 2, MANY), .variant = SUBMITS_EACH},
    {BEGINS("begin-end", "", begin), .variant = RESETS_EACH},
    {BEGINS("begin-end-secondary", "", begin), .variant = RESETS_EACH | SECONDARY},
    {BEGINS("reset-buffer", "vkResetCommandBuffer, ", reset_buffer), .variant = RESETS_EACH},
    {BEGINS("reset-pool", "vkResetCommandPool, ", reset_pool)},
    {BEGINS("allocate-buffer", "vkFreeCommandBuffers, vkAllocateCommandBuffers, ", allocate)},
    {EXECUTES("execute-1-secondary", 64, 1)},
    {EXECUTES("execute-50-secondaries", 2, MANY)},
};
// clang-format on

const CallFamily calls_submit = {calls, COUNT_OF(calls)};
