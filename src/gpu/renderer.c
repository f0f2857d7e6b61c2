#include "base/containers.h"
#include "gpu/frame.h"
#include "gpu/ticks.h"
#include "platform/clock.h"

#include <string.h>

static VkQueryPool query_pool(Scope *scope, VkQueryType type, uint32_t count,
                              VkQueryPipelineStatisticFlags statistics) {
    VkQueryPool pool;
    VkQueryPoolCreateInfo info = {STYPE(QUERY_POOL_CREATE_INFO), .queryType = type, .queryCount = count,
                                  .pipelineStatistics = statistics};
    SCOPE_CREATE(scope, QueryPool, QUERY_POOL, &info, &pool);
    return pool;
}

Renderer *renderer_create(Gpu *gpu, const Case *spec, const Scene *scene, View view) {
    const Options *options = &spec->options;
    const Adapter *adapter = &gpu->device.adapter;
    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    *renderer = (Renderer){gpu, options, scene, .scope.device = &gpu->device, .loop = draw_loop_for(options)};
    Scope *scope = &renderer->scope;

    targets_prepare(&gpu->targets, &gpu->transfer, &gpu->layouts, options, view);
    geometry_prepare(&gpu->geometry, &gpu->transfer, scene, options->vertex_buffers);
    gpu->alive();
    materials_prepare(&gpu->materials, &gpu->transfer, &gpu->layouts, scene, options);
    renderer->layouts = pipelines_layouts(&gpu->pipelines, &gpu->layouts, layouts_key(scene, options, view));
    if (options->bindless)
        renderer->bindless_set =
            materials_bindless_set(&gpu->materials, scope, &renderer->layouts.bindless, scene);
    frame_pipelines_create(renderer, view);

    renderer->crew = crew_create(options->threads, options->wake == WAKE_SPIN);
    bool driven = options->method == METHOD_GPU;
    if (driven)
        buckets_init(&renderer->buckets, renderer->crew, scene, queue_state_mask(options),
                     adapter->limits.maxDrawIndirectCount);
    queue_init(&renderer->queue, scene, options, driven ? &renderer->buckets : NULL, renderer->crew);
    frame_memory_create(renderer);
    if (driven)
        driven_create(renderer);
    if (adapter->has[FEATURE_TIMESTAMPS])
        renderer->timestamps = query_pool(scope, VK_QUERY_TYPE_TIMESTAMP, 2 * options->frames_in_flight, 0);

    uint32_t most_pieces = pieces_capacity(options, scene->pass_count);
    renderer->pieces = memory_alloc(most_pieces, sizeof(Piece));
    renderer->secondaries = memory_alloc(most_pieces, sizeof(VkCommandBuffer));
    renderer->recorders = memory_alloc_aligned(options->threads, sizeof(Recorder));
    transfer_flush(&gpu->transfer);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    renderer_drain(renderer);
    crew_destroy(renderer->crew);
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

static void submit(Renderer *renderer) {
    const Slot *slot = renderer->slot;
    for (uint32_t piece = 0; piece < renderer->piece_count;) {
        VkCommandBuffer buffers[LIMIT_THREADS];
        VkSubmitInfo info = {STYPE(SUBMIT_INFO), .pCommandBuffers = buffers};
        uint32_t submission = renderer->pieces[piece].submission;
        for (; piece < renderer->piece_count && renderer->pieces[piece].submission == submission; piece++)
            if (slot->primaries[piece])
                buffers[info.commandBufferCount++] = slot->primaries[piece];
        // A fence also covers what was submitted before it.
        VK_CHECK(vkQueueSubmit(renderer->gpu->device.queue, 1, &info,
                               piece == renderer->piece_count ? slot->fence : VK_NULL_HANDLE));
    }
}

CpuTimes renderer_submit(Renderer *renderer, uint32_t frame) {
    if (renderer_in_flight(renderer) == renderer->options->frames_in_flight)
        fatal("a frame would overwrite one that the device still reads");
    Slot *slot = renderer->slot =
        &renderer->slots[renderer->submitted++ % renderer->options->frames_in_flight];
    bool replays = slot->recorded && renderer->options->method == METHOD_REUSE && !renderer->statistics;
    slot->recorded = !renderer->statistics;

    CpuTimes times = {.start_ns = clock_now_ns()};
    prepare(renderer, frame, replays);
    times.prepared_ns = clock_now_ns();
    if (renderer->postponed)
        frame_pipelines_compile_postponed(renderer);
    if (!replays)
        record_frame(renderer);
    times.recorded_ns = clock_now_ns();
    submit(renderer);
    times.submitted_ns = clock_now_ns();

    times.sort_ns = renderer->queue.sort_ns;
    slot->submit_start_ns = times.recorded_ns;
    return times;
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
    if (renderer->retired > 1)
        renderer->gpu_clock_ns += ticks_elapsed_ns(renderer->last_start_ticks, ticks[0], bits, period);
    renderer->last_start_ticks = ticks[0];
    times->gpu_start_ns = renderer->gpu_clock_ns;
    if (!(times->gpu_ns > 0))
        return "the driver's timestamps are zero or do not advance";
    // The allowance is for two clocks that tick at slightly different rates.
    return times->gpu_ns > 1.05 * (double)longest_ns + 1e5
               ? "the driver's timestamps span more than the whole frame took"
               : NULL;
}

// A core that sleeps through a long frame wakes up cold, which would make CPU time depend on GPU time. But a
// core that spins takes power from a GPU on the same chip. The parent process watches for a hang.
static void await_fence(const Renderer *renderer, VkFence fence) {
    const Device *device = &renderer->gpu->device;
    bool polls = renderer->options->wake == WAKE_SPIN && device->adapter.info.type == DEVICE_DISCRETE;
    VkResult result;
    do
        result = vkWaitForFences(device->handle, 1, &fence, VK_TRUE, polls ? 0 : UINT64_MAX);
    while (result == VK_TIMEOUT);
    vulkan_check(result, "vkWaitForFences");
}

GpuTimes renderer_retire(Renderer *renderer) {
    VkDevice device = renderer->gpu->device.handle;
    uint32_t number = (uint32_t)(renderer->retired++ % renderer->options->frames_in_flight);
    const Slot *slot = &renderer->slots[number];
    uint64_t start_ns = clock_now_ns();
    await_fence(renderer, slot->fence);
    uint64_t end_ns = clock_now_ns();
    VK_CHECK(vkResetFences(device, 1, &slot->fence));
    GpuTimes times = {.wait_ns = end_ns - start_ns};
    times.fault = read_timestamps(renderer, number, end_ns - slot->submit_start_ns, &times);
    return times;
}

void renderer_drain(Renderer *renderer) {
    while (renderer_in_flight(renderer)) {
        renderer_retire(renderer);
        renderer->gpu->alive();
    }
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
    renderer->statistics = query_pool(&renderer->scope, VK_QUERY_TYPE_PIPELINE_STATISTICS,
                                      pieces_capacity(renderer->options, renderer->scene->pass_count),
                                      VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                                          VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT);
    draw_alone(renderer, frame);
    *statistics = (Statistics){0};
    for (uint32_t i = 0; i < renderer->piece_count; i++) {
        if (!piece_is_counted(renderer, i))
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
