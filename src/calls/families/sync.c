// Barriers, events and timestamps. A dispatch follows each, since drivers merge those that have no work
// between them.
#include "calls/bindings.h"
#include "calls/call.h"

enum {
    COMPUTE = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
    WRITE = VK_ACCESS_SHADER_WRITE_BIT,
    UPDATE = WRITE | VK_ACCESS_SHADER_READ_BIT
};

// A row's `variant`.
typedef enum { ON_MEMORY, ON_BUFFER, ON_IMAGE, ON_LAYOUT } Subject;

// One barrier in both of Vulkan's forms. Only the subject's count in `dependency` is not zero.
typedef struct {
    VkMemoryBarrier memory;
    VkBufferMemoryBarrier buffer;
    VkImageMemoryBarrier image;
    VkMemoryBarrier2 memory2;
    VkBufferMemoryBarrier2 buffer2;
    VkImageMemoryBarrier2 image2;
    VkDependencyInfo dependency;
} Barrier;

typedef struct {
    Bindings bindings; // First, so that call_bind_compute() finds it.
    Barrier barriers[2];
    VkEvent events[DISPATCHES_IN_A_BATCH];
    VkQueryPool timestamps;
} Sync;

#define ACCESSES .srcAccessMask = WRITE, .dstAccessMask = UPDATE
#define STAGES .srcStageMask = COMPUTE, .dstStageMask = COMPUTE, ACCESSES
#define ONE_QUEUE                                                                                            \
    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED, .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED

// A change of layout goes there and back, so a batch leaves the image as it found it.
static void describe_barrier(const Fixtures *fixtures, Subject subject, uint32_t side, Barrier *barrier) {
    const VkImageLayout layouts[] = {VK_IMAGE_LAYOUT_GENERAL, subject == ON_LAYOUT
                                                                  ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                                                  : VK_IMAGE_LAYOUT_GENERAL};
#define BUFFER ONE_QUEUE, .buffer = fixtures->buffers[1].handle, .size = VK_WHOLE_SIZE
#define IMAGE                                                                                                \
    ONE_QUEUE, .oldLayout = layouts[side], .newLayout = layouts[!side],                                      \
               .image = fixtures->storage_images[0].handle,                                                  \
               .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}
    *barrier = (Barrier){
        {STYPE(MEMORY_BARRIER), ACCESSES},
        {STYPE(BUFFER_MEMORY_BARRIER), ACCESSES, BUFFER},
        {STYPE(IMAGE_MEMORY_BARRIER), ACCESSES, IMAGE},
        {STYPE(MEMORY_BARRIER_2), STAGES},
        {STYPE(BUFFER_MEMORY_BARRIER_2), STAGES, BUFFER},
        {STYPE(IMAGE_MEMORY_BARRIER_2), STAGES, IMAGE},
        {STYPE(DEPENDENCY_INFO), .memoryBarrierCount = subject == ON_MEMORY,
         .pMemoryBarriers = &barrier->memory2, .bufferMemoryBarrierCount = subject == ON_BUFFER,
         .pBufferMemoryBarriers = &barrier->buffer2, .imageMemoryBarrierCount = subject >= ON_IMAGE,
         .pImageMemoryBarriers = &barrier->image2},
    };
}

static void create(Caller *caller) {
    call_create_compute(caller);
    Sync *sync = scope_alloc(caller->scope, 1, sizeof *sync);
    sync->bindings = *(const Bindings *)caller->own;
    caller->own = sync;
    for (uint32_t side = 0; side < COUNT_OF(sync->barriers); side++)
        describe_barrier(caller->fixtures, caller->call->variant, side, &sync->barriers[side]);
}

#define SYNC ((Sync *)caller->own)

REPEAT_AND_DISPATCH(barrier, const Barrier *next = &SYNC->barriers[side];
                    vkCmdPipelineBarrier(commands, COMPUTE, COMPUTE, 0, next->dependency.memoryBarrierCount,
                                         &next->memory, next->dependency.bufferMemoryBarrierCount,
                                         &next->buffer, next->dependency.imageMemoryBarrierCount,
                                         &next->image))
REPEAT_AND_DISPATCH(barrier2, vkCmdPipelineBarrier2KHR(commands, &SYNC->barriers[side].dependency))

static bool has_events(const Adapter *adapter, Error *reason) {
    return !(adapter->features & FEATURE(PORTABILITY_SUBSET)) ||
           error_set(reason, "a device with VK_KHR_portability_subset may lack events");
}

static void create_events(Caller *caller) {
    create(caller);
    for (size_t i = 0; i < COUNT_OF(SYNC->events); i++)
        SCOPE_CREATE(caller->scope, Event, EVENT, &(VkEventCreateInfo){STYPE(EVENT_CREATE_INFO)},
                     &SYNC->events[i]);
}

static void reset_events(const Caller *caller) {
    for (size_t i = 0; i < COUNT_OF(SYNC->events); i++)
        VK_CHECK(vkResetEvent(caller->device, SYNC->events[i]));
}

REPEAT_AND_DISPATCH(event, vkCmdSetEvent(commands, SYNC->events[i], COMPUTE);
                    vkCmdWaitEvents(commands, 1, &SYNC->events[i], COMPUTE, COMPUTE, 1,
                                    &SYNC->barriers->memory, 0, NULL, 0, NULL))
REPEAT_AND_DISPATCH(event2, vkCmdSetEvent2KHR(commands, SYNC->events[i], &SYNC->barriers->dependency);
                    vkCmdWaitEvents2KHR(commands, 1, &SYNC->events[i], &SYNC->barriers->dependency))

static void create_timestamps(Caller *caller) {
    create(caller);
    SYNC->timestamps = scope_query_pool(caller->scope, VK_QUERY_TYPE_TIMESTAMP, DISPATCHES_IN_A_BATCH, 0);
}

static void start_timestamps(const Caller *caller) {
    vkCmdResetQueryPool(caller->commands, SYNC->timestamps, 0, DISPATCHES_IN_A_BATCH);
    call_bind_compute(caller);
}

REPEAT_AND_DISPATCH(timestamp,
                    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, SYNC->timestamps, i))
REPEAT_AND_DISPATCH(timestamp2, vkCmdWriteTimestamp2KHR(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                                        SYNC->timestamps, i))

#define NEW FEATURE(SYNCHRONIZATION_2)
#define BARRIERS(name, subject)                                                                              \
    {DISPATCHES("sync/" name, "vkCmdPipelineBarrier", barrier), .create = create,                            \
     .start = call_bind_compute, .variant = (subject)},                                                      \
        {DISPATCHES("sync/" name "-2", "vkCmdPipelineBarrier2", barrier2), .create = create,                 \
         .start = call_bind_compute, .variant = (subject), .features = NEW},
#define EVENTS                                                                                               \
    .is_possible = has_events, .create = create_events, .refill = reset_events, .start = call_bind_compute
#define TIMESTAMPS .create = create_timestamps, .start = start_timestamps

// clang-format off
static const Call calls[] = {
    BARRIERS("memory-barrier", ON_MEMORY)
    BARRIERS("buffer-barrier", ON_BUFFER)
    BARRIERS("image-barrier", ON_IMAGE)
    BARRIERS("image-layout", ON_LAYOUT)
    {DISPATCHES("sync/event", "vkCmdSetEvent, vkCmdWaitEvents", event), EVENTS},
    {DISPATCHES("sync/event-2", "vkCmdSetEvent2, vkCmdWaitEvents2", event2), EVENTS, .features = NEW},
    {DISPATCHES("sync/timestamp", "vkCmdWriteTimestamp", timestamp), TIMESTAMPS, .features = FEATURE(TIMESTAMPS)},
    {DISPATCHES("sync/timestamp-2", "vkCmdWriteTimestamp2", timestamp2), TIMESTAMPS, .features = FEATURE(TIMESTAMPS) | NEW},
};
// clang-format on

const CallFamily calls_sync = {calls, COUNT_OF(calls)};
