#include "calls/batch.h"

#include "calls/call.h"
#include "gpu/command_pool.h"
#include "gpu/submission.h"
#include "platform/callgrind.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <stdlib.h>

struct CallBatches {
    const Call *call;
    Gpu *gpu;
    Scope scope;
    uint32_t threads;
    Caller *callers;
    CommandPool *pools;
    FrameTimer timer;
    VkFence fence;
};

bool batches_are_possible(const Gpu *gpu, const CallEntry *entry, uint32_t threads, Error *reason) {
    const Adapter *adapter = &gpu->device.adapter;
    if (entry->call->place == PLACE_QUEUE && threads > 1)
        return error_set(reason, "Vulkan lets only one thread at a time submit to a queue; use threads=1");
    return features_suffice(gpu->device.features, entry->features, adapter->validation_release, reason) &&
           program_fits(adapter, &entry->call->program, reason) &&
           (!entry->call->is_possible || entry->call->is_possible(adapter, reason));
}

CallBatches *batches_create(Gpu *gpu, Fixtures **fixtures, const Call *call, uint32_t threads) {
    if (!*fixtures)
        *fixtures = fixtures_create(gpu);
    CallBatches *batches = memory_alloc(1, sizeof *batches);
    *batches = (CallBatches){call, gpu, {.device = &gpu->device}, .threads = threads};
    Scope *scope = &batches->scope;
    batches->callers = scope_alloc(scope, threads, sizeof(Caller));
    batches->pools = scope_alloc(scope, threads, sizeof(CommandPool));
    batches->timer = frame_timer_create(scope, 1);
    batches->fence = scope_fence(scope);
    for (uint32_t i = 0; i < threads; i++) {
        batches->pools[i] = command_pool_create(scope);
        batches->callers[i] = (Caller){call, *fixtures, scope, .device = gpu->device.handle};
        if (call->create)
            call->create(&batches->callers[i]);
        gpu->alive();
    }
    transfer_flush(&gpu->transfer);
    return batches;
}

static void refill(const Caller *caller) {
    if (caller->call->refill)
        caller->call->refill(caller);
}

void batches_destroy(CallBatches *batches) {
    for (uint32_t i = 0; i < batches->threads; i++) {
        refill(&batches->callers[i]);
        command_pool_finish(&batches->pools[i]);
    }
    scope_clear(&batches->scope);
    free(batches);
}

void batches_destroy_fixtures(Fixtures *fixtures) {
    if (!fixtures)
        return;
    programs_forget(fixtures);
    fixtures_destroy(fixtures);
}

uint32_t batches_repeats(const CallBatches *batches) {
    return batches->call->repeats;
}

bool batches_have_commands(const CallBatches *batches) {
    return batches->call->place >= PLACE_COMMANDS;
}

static void repeat(const Caller *caller, BatchSize size) {
    const Call *call = caller->call;
    if (call->start)
        call->start(caller);
    call->repeat(caller, size == BATCH_FULL ? call->repeats : 0);
}

static void repeat_in_pass(const Caller *caller, BatchSize size) {
    const Call *call = caller->call;
    const FixturePass *pass = program_pass(caller->fixtures, &call->program);
    if (call->program.renders_dynamically) {
        vkCmdBeginRenderingKHR(caller->commands, &pass->dynamic);
        repeat(caller, size);
        vkCmdEndRenderingKHR(caller->commands);
    } else {
        vkCmdBeginRenderPass(caller->commands, &pass->classic,
                             call->place == PLACE_SECONDARIES ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS
                                                              : VK_SUBPASS_CONTENTS_INLINE);
        repeat(caller, size);
        vkCmdEndRenderPass(caller->commands);
    }
}

// What surrounds the repetitions of a batch that is to be submitted.
typedef struct {
    bool is_executed;
    VkQueryPool statistics; // May be null.
} BatchUse;

static void record(CallBatches *batches, uint32_t thread, BatchSize size, BatchUse use) {
    Caller *caller = &batches->callers[thread];
    command_pool_reset(&batches->pools[thread]);
    VkCommandBuffer commands = caller->commands =
        command_pool_begin(&batches->pools[thread], VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
    if (use.is_executed) {
        vulkan_barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
        frame_timer_start(&batches->timer, commands, 0);
    }
    if (use.statistics) {
        vkCmdResetQueryPool(commands, use.statistics, 0, 1);
        vkCmdBeginQuery(commands, use.statistics, 0, 0);
    }
    (batches->call->place == PLACE_COMMANDS ? repeat : repeat_in_pass)(caller, size);
    if (use.statistics)
        vkCmdEndQuery(commands, use.statistics, 0);
    if (use.is_executed)
        frame_timer_stop(&batches->timer, commands, 0);
    VK_CHECK(vkEndCommandBuffer(commands));
}

uint64_t batches_make_calls(CallBatches *batches, uint32_t thread, BatchSize size) {
    refill(&batches->callers[thread]);
    callgrind_toggle();
    uint64_t start_ns = clock_now_ns();
    if (batches_have_commands(batches))
        record(batches, thread, size, (BatchUse){0});
    else
        repeat(&batches->callers[thread], size);
    uint64_t taken_ns = clock_now_ns() - start_ns;
    callgrind_toggle();
    return taken_ns;
}

static BatchExecution execute(CallBatches *batches, BatchSize size, VkQueryPool statistics) {
    const Device *device = &batches->gpu->device;
    refill(batches->callers);
    callgrind_toggle();
    record(batches, 0, size, (BatchUse){true, statistics});
    uint64_t start_ns = clock_now_ns();
    uint64_t others_ns = submission_send(device, &batches->callers->commands, 1, batches->fence);
    BatchExecution execution = {.submit_ns = clock_now_ns() - start_ns - others_ns};
    callgrind_toggle();
    // A core that slept would wake up cold, but a software device needs the core.
    bool was_complete =
        submission_await(device, batches->fence, device->adapter.info.type != DEVICE_SOFTWARE);
    execution.gpu = frame_timer_read(&batches->timer, 0, clock_now_ns() - start_ns);
    if (frame_span_was_waited_for(execution.gpu, was_complete, execution.submit_ns))
        execution.submit_ns -= (uint64_t)execution.gpu.ns;
    return execution;
}

BatchExecution batches_execute(CallBatches *batches, BatchSize size) {
    return execute(batches, size, VK_NULL_HANDLE);
}

bool batches_verify(CallBatches *batches, Error *error) {
    const Device *device = &batches->gpu->device;
    if (!batches->call->triangles || !(device->features & FEATURE(STATISTICS)))
        return true;
    VkQueryPool statistics = scope_query_pool(&batches->scope, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1,
                                              VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT);
    execute(batches, BATCH_FULL, statistics);
    uint64_t triangles = 0;
    VkResult result = vkGetQueryPoolResults(device->handle, statistics, 0, 1, sizeof triangles, &triangles,
                                            sizeof triangles, VK_QUERY_RESULT_64_BIT);
    // The batch is complete, so a result that is missing would never come.
    if (result == VK_NOT_READY)
        return true;
    vulkan_check(result, "vkGetQueryPoolResults");
    uint32_t expected = batches->call->repeats * batches->call->triangles;
    return triangles >= expected ||
           error_set(error, "the device drew %" PRIu64 " triangles of a batch's %u", triangles, expected);
}
