#include "base/containers.h"
#include "draw/census.h"
#include "gpu/frame.h"
#include "gpu/ticks.h"
#include "platform/clock.h"

#include <math.h>
#include <string.h>

static VkQueryPool query_pool(Scope *scope, VkQueryType type, uint32_t count,
                              VkQueryPipelineStatisticFlags statistics) {
    VkQueryPool pool;
    VkQueryPoolCreateInfo info = {STYPE(QUERY_POOL_CREATE_INFO), .queryType = type, .queryCount = count,
                                  .pipelineStatistics = statistics};
    SCOPE_CREATE(scope, QueryPool, QUERY_POOL, &info, &pool);
    return pool;
}

// Mali has 180 MB for a render pass's transformed geometry, and loses the device beyond that. Arm's rule of
// thumb is 64 bytes a vertex, and the polygon lists take some of the room too.
static void foresee_loss(const Adapter *adapter, const Scene *scene, const Options *options) {
    enum { VENDOR_ARM = 0x13b5, VARYING_BYTES = 64, MALI_GEOMETRY_MB = 180 };
    Error cause = {""};
    if (adapter->vendor_id == VENDOR_ARM) {
        Census census = census_take(scene, options, 0);
        double megabytes = fmax((double)census.vertices, census.binned_triangles) * VARYING_BYTES / 1e6;
        if (2 * megabytes > MALI_GEOMETRY_MB)
            error_format(
                &cause,
                "this frame has about %.0f MB of varyings, and Mali loses the device past %d MB in one "
                "render pass; draw fewer vertices, or split the pass with --submissions",
                megabytes, MALI_GEOMETRY_MB);
    }
    vulkan_explain_loss(cause.text);
}

Renderer *renderer_create(Gpu *gpu, const Case *spec, const Scene *scene, View view) {
    const Options *options = &spec->options;
    const Adapter *adapter = &gpu->device.adapter;
    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    *renderer = (Renderer){gpu, options, scene, .scope.device = &gpu->device, .loop = draw_loop_for(options)};
    Scope *scope = &renderer->scope;

    foresee_loss(adapter, scene, options);
    targets_prepare(&gpu->targets, &gpu->transfer, &gpu->layouts, options, view);
    geometry_prepare(&gpu->geometry, &gpu->transfer, scene, options->vertex_buffers);
    gpu->alive();
    materials_prepare(&gpu->materials, &gpu->transfer, &gpu->layouts, scene, options);
    renderer->layouts = pipelines_layouts(&gpu->pipelines, &gpu->layouts, layouts_key(scene, options, view));
    if (options->bindless)
        renderer->bindless_set =
            materials_bindless_set(&gpu->materials, scope, &renderer->layouts.bindless, scene);
    frame_pipelines_create(renderer, view);

    renderer->pool = thread_pool_create(options->threads, options->wake == WAKE_SPIN);
    bool driven = options->method == METHOD_GPU;
    if (driven)
        buckets_init(&renderer->buckets, renderer->pool, scene, queue_state_mask(options),
                     adapter->limits.maxDrawIndirectCount);
    gpu->alive();
    queue_init(&renderer->queue, scene, options, driven ? &renderer->buckets : NULL, renderer->pool);
    frame_memory_create(renderer);
    if (driven)
        driven_create(renderer);
    if (adapter->has[FEATURE_TIMESTAMPS])
        renderer->timestamps = query_pool(scope, VK_QUERY_TYPE_TIMESTAMP, 2 * options->frames_in_flight, 0);

    uint32_t most_pieces = frame_most_pieces(renderer);
    renderer->pieces = memory_alloc(most_pieces, sizeof(RecordRange));
    renderer->secondaries = memory_alloc(most_pieces, sizeof(VkCommandBuffer));
    renderer->recorders = memory_alloc_aligned(options->threads, sizeof(Recorder));
    transfer_flush(&gpu->transfer);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    renderer_drain(renderer);
    thread_pool_destroy(renderer->pool);
    queue_finish(&renderer->queue);
    buckets_finish(&renderer->buckets);
    frame_memory_finish(renderer);
    scope_clear(&renderer->scope);
    arrfree(renderer->postponed);
    free(renderer->pipelines);
    free(renderer->pieces);
    free(renderer->secondaries);
    free(renderer->recorders);
    free(renderer->thread_times);
    free(renderer);
}

bool renderer_sorts(const Renderer *renderer) {
    return renderer->queue.sorts && renderer->options->method != METHOD_REUSE;
}

uint32_t renderer_in_flight(const Renderer *renderer) {
    return (uint32_t)(renderer->submitted - renderer->retired);
}

static void prepare(Renderer *renderer, uint32_t frame, bool replays) {
    Slot *slot = renderer->slot;
    Camera camera = scene_camera(renderer->scene, frame);
    camera.batch_count = (uint32_t)arrlenu(renderer->buckets.batches);
    camera.bucket_count = (uint32_t)arrlenu(renderer->buckets.buckets);
    memcpy(slot->camera.mapped, &camera, sizeof camera);
    FrameMemory memory = {slot->constants.mapped, (uint32_t *)slot->slots.mapped};
    if (!replays) {
        queue_build(&renderer->queue, &camera, memory);
        if (slot->arguments.handle)
            frame_memory_write_arguments(renderer);
    } else if (renderer->options->constants == CONSTANTS_RING) {
        frame_memory_refresh_ring(renderer);
    } else {
        queue_upload_all(&renderer->queue, memory);
    }
}

// A core that sleeps through a long frame wakes up cold. The parent process watches for a hang.
// True if the fence was signalled already.
static bool await_fence(const Renderer *renderer, VkFence fence, bool poll) {
    VkDevice device = renderer->gpu->device.handle;
    VkResult first = vkWaitForFences(device, 1, &fence, VK_TRUE, 0), result = first;
    while (result == VK_TIMEOUT)
        result = vkWaitForFences(device, 1, &fence, VK_TRUE, poll ? 0 : UINT64_MAX);
    vulkan_check(result, "vkWaitForFences");
    VK_CHECK(vkResetFences(device, 1, &fence));
    return first == VK_SUCCESS;
}

// A software device's threads may take the caller's core as soon as they have work. Gives the time that was
// not the submission's own.
static uint64_t queue_submit(const Device *device, const VkSubmitInfo *info, VkFence fence) {
    if (device->adapter.info.type != DEVICE_SOFTWARE) {
        VK_CHECK(vkQueueSubmit(device->queue, 1, info, fence));
        return 0;
    }
    uint64_t outer_ns = clock_now_ns();
    ThreadUsage before = clock_thread_usage();
    uint64_t start_ns = clock_now_ns();
    VK_CHECK(vkQueueSubmit(device->queue, 1, info, fence));
    uint64_t own_ns = clock_now_ns() - start_ns;
    ThreadUsage after = clock_thread_usage();
    if (after.preemptions != before.preemptions)
        own_ns = MIN(own_ns, after.cpu_ns - before.cpu_ns);
    return clock_now_ns() - outer_ns - own_ns;
}

// Gives the time that is known to have gone to the GPU.
static uint64_t submit(Renderer *renderer, bool in_parts, bool poll) {
    const Slot *slot = renderer->slot;
    uint64_t wait_ns = 0;
    for (uint32_t piece = 0; piece < renderer->piece_count;) {
        VkCommandBuffer buffers[LIMIT_THREADS];
        VkSubmitInfo info = {STYPE(SUBMIT_INFO), .pCommandBuffers = buffers};
        uint32_t submission = renderer->pieces[piece].submission;
        for (; piece < renderer->piece_count && renderer->pieces[piece].submission == submission; piece++)
            if (slot->primaries[piece])
                buffers[info.commandBufferCount++] = slot->primaries[piece];
        // A fence also covers what was submitted before it.
        bool last = piece == renderer->piece_count;
        wait_ns +=
            queue_submit(&renderer->gpu->device, &info, last || in_parts ? slot->fence : VK_NULL_HANDLE);
        if (in_parts && !last) {
            uint64_t start_ns = clock_now_ns();
            await_fence(renderer, slot->fence, poll);
            renderer->gpu->alive();
            wait_ns += clock_now_ns() - start_ns;
        }
    }
    return wait_ns;
}

static CpuTimes prepare_and_record(Renderer *renderer, uint32_t frame, bool in_parts) {
    const Options *options = renderer->options;
    if (renderer_in_flight(renderer) == options->frames_in_flight)
        fatal("a frame would overwrite one that the device still reads");
    Slot *slot = renderer->slot = &renderer->slots[renderer->submitted % options->frames_in_flight];
    bool is_usual = !renderer->statistics && !in_parts;
    bool replays = slot->recorded && options->method == METHOD_REUSE && is_usual;
    slot->recorded = is_usual;

    CpuTimes times = {.start_ns = clock_now_ns()};
    prepare(renderer, frame, replays);
    times.prepared_ns = clock_now_ns();
    if (renderer->postponed)
        frame_pipelines_compile_postponed(renderer);
    if (!replays)
        record_frame(renderer, in_parts ? frame_split_submissions(renderer, renderer->queue.count)
                                        : options->submissions);
    times.submitted_ns = times.recorded_ns = clock_now_ns();
    times.sort_ns = renderer->queue.sort_ns;
    return times;
}

static CpuTimes run_frame(Renderer *renderer, uint32_t frame, bool in_parts, bool poll) {
    CpuTimes times = prepare_and_record(renderer, frame, in_parts);
    times.wait_ns = submit(renderer, in_parts, poll);
    times.submitted_ns = clock_now_ns();
    renderer->slot->submit_start_ns = times.recorded_ns;
    renderer->submitted++;
    return times;
}

CpuTimes renderer_submit(Renderer *renderer, uint32_t frame) {
    return run_frame(renderer, frame, false, false);
}

CpuTimes renderer_submit_in_parts(Renderer *renderer, uint32_t frame, bool poll) {
    CpuTimes times = run_frame(renderer, frame, true, poll);
    renderer_retire(renderer, poll);
    // The next frames must find their usual commands to replay.
    if (renderer->options->method == METHOD_REUSE) {
        record_frame(renderer, renderer->options->submissions);
        renderer->slot->recorded = true;
    }
    return times;
}

bool renderer_can_split(const Renderer *renderer) {
    return frame_split_submissions(renderer, renderer->queue.count) > renderer->options->submissions;
}

CpuTimes renderer_rehearse(Renderer *renderer, uint32_t frame) {
    return prepare_and_record(renderer, frame, false);
}

// Gives what is wrong with the timestamps, or NULL.
static const char *read_timestamps(Renderer *renderer, uint32_t slot, uint64_t longest_ns, GpuTimes *times) {
    const Device *device = &renderer->gpu->device;
    if (!renderer->timestamps)
        return "the graphics queue has no timestamps";
    uint64_t ticks[2] = {0};
    VkResult result = vkGetQueryPoolResults(device->handle, renderer->timestamps, 2 * slot, 2, sizeof ticks,
                                            ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    if (result == VK_NOT_READY)
        return "the driver did not write its timestamps";
    vulkan_check(result, "vkGetQueryPoolResults");
    uint32_t bits = device->adapter.timestamp_bits;
    float period = device->adapter.limits.timestampPeriod;
    times->gpu_ns = ticks_elapsed_ns(ticks[0], ticks[1], bits, period);
    if (!(times->gpu_ns > 0))
        return "the driver's timestamps are zero or do not advance";
    // The allowance is for two clocks that tick at slightly different rates.
    if (times->gpu_ns > 1.05 * (double)longest_ns + 1e5)
        return "the driver's timestamps span more than the whole frame took";
    if (renderer->has_start_ticks)
        renderer->gpu_clock_ns += ticks_elapsed_ns(renderer->last_start_ticks, ticks[0], bits, period);
    renderer->has_start_ticks = true;
    renderer->last_start_ticks = ticks[0];
    times->gpu_start_ns = renderer->gpu_clock_ns;
    return NULL;
}

GpuTimes renderer_retire(Renderer *renderer, bool poll) {
    uint32_t number = (uint32_t)(renderer->retired++ % renderer->options->frames_in_flight);
    const Slot *slot = &renderer->slots[number];
    uint64_t start_ns = clock_now_ns();
    GpuTimes times = {.was_complete = await_fence(renderer, slot->fence, poll)};
    times.fault = read_timestamps(renderer, number, clock_now_ns() - slot->submit_start_ns, &times);
    // Lavapipe waits for the whole queue before it gives a query's result.
    times.wait_ns = clock_now_ns() - start_ns;
    return times;
}

void renderer_drain(Renderer *renderer) {
    while (renderer_in_flight(renderer)) {
        renderer_retire(renderer, false);
        renderer->gpu->alive();
    }
}

typedef struct {
    const CoreList *cores;
    uint32_t step;
} Placement;

static void move_thread(void *context, uint32_t thread) {
    const Placement *placement = context;
    cores_move_to(placement->cores, cores_pick(placement->cores, placement->step, thread));
}

void renderer_place_threads(Renderer *renderer, const CoreList *cores, uint32_t step) {
    // The caller goes first, or it might take the core of a thread that has just moved there.
    Placement placement = {cores, step};
    move_thread(&placement, 0);
    thread_pool_set_spinning(renderer->pool, renderer->options->wake == WAKE_SPIN);
    thread_pool_run(renderer->pool, move_thread, &placement);
}

void renderer_rest_threads(Renderer *renderer) {
    thread_pool_set_spinning(renderer->pool, false);
}

void renderer_counts(const Renderer *renderer, uint64_t counts[COUNT_KINDS]) {
    memset(counts, 0, COUNT_KINDS * sizeof *counts);
    for (uint32_t thread = 0; thread < renderer->options->threads; thread++)
        for (size_t kind = 0; kind < COUNT_KINDS; kind++)
            counts[kind] += renderer->recorders[thread].counts[kind];
}

uint32_t renderer_object_passes(const Renderer *renderer) {
    uint32_t passes = 0;
    for (uint32_t i = 0; i < renderer->piece_count; i++)
        passes += renderer->pieces[i].closes_pass;
    return passes;
}

const Interval *renderer_watch_threads(Renderer *renderer) {
    return renderer->thread_times = memory_alloc(renderer->options->threads, sizeof(Interval));
}

static void draw_alone(Renderer *renderer, uint32_t frame) {
    renderer_drain(renderer);
    renderer_submit(renderer, frame);
    renderer_drain(renderer);
}

void renderer_capture(Renderer *renderer, uint32_t frame, uint8_t *pixels) {
    draw_alone(renderer, frame);
    targets_read(&renderer->gpu->targets, &renderer->gpu->transfer, pixels);
}

bool renderer_count(Renderer *renderer, uint32_t frame, Statistics *statistics) {
    const Device *device = &renderer->gpu->device;
    if (!device->adapter.has[FEATURE_STATISTICS])
        return false;
    // Around secondary command buffers a query would need inheritedQueries, so each piece has its own.
    renderer->statistics =
        query_pool(&renderer->scope, VK_QUERY_TYPE_PIPELINE_STATISTICS, frame_most_pieces(renderer),
                   VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                       VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT);
    draw_alone(renderer, frame);
    *statistics = (Statistics){0};
    for (uint32_t i = 0; i < renderer->piece_count; i++) {
        if (!piece_has_draws(renderer, i))
            continue;
        Statistics piece = {0};
        VK_CHECK(vkGetQueryPoolResults(device->handle, renderer->statistics, i, 1, sizeof piece, &piece,
                                       sizeof piece, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        statistics->primitives += piece.primitives;
        statistics->fragments += piece.fragments;
    }
    renderer->statistics = VK_NULL_HANDLE;
    return true;
}
