#include "render/renderer.h"

#include "base/containers.h"
#include "draw/census.h"
#include "gpu/submission.h"
#include "platform/callgrind.h"
#include "platform/clock.h"
#include "render/programs.h"

#include <math.h>
#include <string.h>

typedef struct {
    VkFence fence;
    uint64_t submit_start_ns;
} FrameInFlight;

struct Renderer {
    Scope scope;
    DrawQueue queue;
    RenderContext context;
    Techniques techniques;
    Programs programs;
    FrameTimer timer;
    FrameCommands *commands;
    FrameInFlight frames[LIMIT_FRAMES_IN_FLIGHT];
    uint64_t submitted, retired, rehearsed;
};

// The least that maxIndirectSequenceCount may be.
enum { MOST_BATCHES_IN_A_CALL = 1 << 20 };

typedef enum { FRAME_USUAL, FRAME_IN_PARTS, FRAME_COUNTED } FrameUse;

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

// Of a frame of so many draws that is submitted in parts.
static uint32_t split_submissions(const Options *options, uint32_t draws) {
    return MAX(options->submissions, (draws + SPLIT_DRAWS - 1) / SPLIT_DRAWS);
}

static void create_techniques(RenderContext *context, Techniques *techniques, View view) {
    ShaderInterface interface = interface_of_scene(context->scene, context->options, view);
    TECHNIQUES_CALL(techniques, describe, &interface, context->scene);
    context->layouts = layouts_for_case(&context->resources->layouts, interface);
    context_create_buffers(context);
    for (uint32_t slot = 0; slot < techniques->count; slot++)
        if (techniques->all[slot]->create)
            techniques->states[slot] = techniques->all[slot]->create(context);
    context_create_sets(context);
}

Renderer *renderer_create(Resources *resources, const Case *spec, const Scene *scene, View view) {
    const Options *options = &spec->options;
    Gpu *gpu = resources->gpu;
    const Adapter *adapter = &gpu->device.adapter;
    foresee_loss(adapter, scene, options);
    resources_prepare(resources, scene, options);

    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    RenderContext *context = &renderer->context;
    renderer->scope.device = &gpu->device;
    *context = (RenderContext){
        .device = &gpu->device,
        .resources = resources,
        .scope = &renderer->scope,
        .threads = thread_pool_create(options->threads, false),
        .options = options,
        .scene = scene,
        .queue = &renderer->queue,
    };
    queue_init(&renderer->queue, scene, options, context->threads,
               MIN(adapter->limits.maxDrawIndirectCount, MOST_BATCHES_IN_A_CALL));
    gpu->alive();
    renderer->techniques = techniques_choose(spec);
    create_techniques(context, &renderer->techniques, view);
    renderer->programs = programs_create(context, &renderer->techniques);
    renderer->timer = frame_timer_create(context->scope, options->frames_in_flight);
    renderer->commands = frame_commands_create(context, &renderer->techniques, &renderer->timer,
                                               split_submissions(options, renderer->queue.capacity));
    for (uint32_t frame = 0; frame < options->frames_in_flight; frame++)
        renderer->frames[frame].fence = scope_fence(context->scope);
    transfer_flush(&gpu->transfer);
    // Only now, so that idle threads take no core from the compiles.
    thread_pool_set_spinning(context->threads, options->wake == WAKE_SPIN);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    renderer_drain(renderer);
    thread_pool_destroy(renderer->context.threads);
    queue_finish(&renderer->queue);
    frame_commands_finish(renderer->commands);
    scope_clear(&renderer->scope);
    free(renderer);
}

bool renderer_sorts(const Renderer *renderer) {
    return renderer->queue.sorts && !renderer->techniques.draw->replays;
}

uint32_t renderer_in_flight(const Renderer *renderer) {
    return (uint32_t)(renderer->submitted - renderer->retired);
}

ThreadPool *renderer_threads(const Renderer *renderer) {
    return renderer->context.threads;
}

FrameCommands *renderer_commands(const Renderer *renderer) {
    return renderer->commands;
}

static uint32_t frame_in_flight(const Renderer *renderer, uint64_t count) {
    return (uint32_t)(count % renderer->context.options->frames_in_flight);
}

typedef enum { REPLAYS_NOTHING, REPLAYS_KEPT_PARTS, REPLAYS_ALL } Replay;

static Replay replay_for(const Techniques *techniques, uint32_t frame, FrameUse use) {
    for (const DrawPath *path = techniques->paths; path < techniques->paths + METHOD_COUNT; path++)
        if (path->technique && path->technique->replays &&
            path->technique->replays(techniques->states[path->slot], frame, use == FRAME_USUAL))
            return path->slot == AXIS_DRAW ? REPLAYS_ALL : REPLAYS_KEPT_PARTS;
    return REPLAYS_NOTHING;
}

static void prepare(Renderer *renderer, uint32_t frame, uint32_t pose, Replay replay) {
    const RenderContext *context = &renderer->context;
    const Buffer *buffers = context->frames[frame].buffers;
    Camera camera = scene_camera(context->scene, pose);
    camera.batch_count = (uint32_t)arrlenu(renderer->queue.buckets.batches);
    camera.bucket_count = (uint32_t)arrlenu(renderer->queue.buckets.buckets);
    memcpy(buffers[BINDING_CAMERA].mapped, &camera, sizeof camera);
    FrameMemory memory = {buffers[BINDING_OBJECTS].mapped, (uint32_t *)buffers[BINDING_INSTANCES].mapped};
    if (replay == REPLAYS_ALL)
        queue_upload_all(&renderer->queue, memory);
    else
        queue_build(&renderer->queue, &camera, memory, replay == REPLAYS_KEPT_PARTS);
    TECHNIQUES_CALL(&renderer->techniques, prepare, renderer->techniques.states[slot], context, frame,
                    replay == REPLAYS_ALL);
}

static uint32_t submissions_for(const Renderer *renderer, FrameUse use) {
    const Options *options = renderer->context.options;
    return use == FRAME_IN_PARTS ? split_submissions(options, renderer->queue.count) : options->submissions;
}

static CpuTimes prepare_and_record(Renderer *renderer, uint32_t frame, uint32_t pose, FrameUse use) {
    if (renderer_in_flight(renderer) == renderer->context.options->frames_in_flight)
        fatal("a frame would overwrite one that the device still reads");
    Replay replay = replay_for(&renderer->techniques, frame, use);
    CpuTimes times = {.start_ns = clock_now_ns()};
    prepare(renderer, frame, pose, replay);
    times.prepared_ns = clock_now_ns();
    programs_compile_due(&renderer->programs, pose);
    if (replay != REPLAYS_ALL)
        frame_commands_record(renderer->commands,
                              (RecordRequest){frame, submissions_for(renderer, use), use == FRAME_COUNTED,
                                              replay == REPLAYS_KEPT_PARTS});
    times.submitted_ns = times.recorded_ns = clock_now_ns();
    times.sort_ns = renderer->queue.sort_ns;
    return times;
}

// Gives the time that is known to have gone to the GPU.
static uint64_t submit(const Renderer *renderer, uint32_t frame, FrameUse use, bool poll) {
    const Device *device = renderer->context.device;
    VkFence fence = renderer->frames[frame].fence;
    uint64_t wait_ns = 0;
    for (uint32_t i = 0, submissions = submissions_for(renderer, use); i < submissions; i++) {
        VkCommandBuffer buffers[MOST_SUBMITTED_BUFFERS];
        uint32_t count = frame_commands_of_submission(renderer->commands, frame, i, buffers);
        // A fence also covers what was submitted before it.
        bool last = i + 1 == submissions, waits = use == FRAME_IN_PARTS && !last;
        wait_ns += submission_send(device, buffers, count, last || waits ? fence : VK_NULL_HANDLE);
        if (waits) {
            uint64_t start_ns = clock_now_ns();
            submission_await(device, fence, poll);
            renderer->context.resources->gpu->alive();
            wait_ns += clock_now_ns() - start_ns;
        }
    }
    return wait_ns;
}

static CpuTimes run_frame(Renderer *renderer, uint32_t pose, FrameUse use, bool poll) {
    uint32_t frame = frame_in_flight(renderer, renderer->submitted);
    callgrind_toggle();
    CpuTimes times = prepare_and_record(renderer, frame, pose, use);
    times.wait_ns = submit(renderer, frame, use, poll);
    times.submitted_ns = clock_now_ns();
    callgrind_toggle();
    renderer->frames[frame].submit_start_ns = times.recorded_ns;
    renderer->submitted++;
    return times;
}

CpuTimes renderer_submit(Renderer *renderer, uint32_t pose) {
    return run_frame(renderer, pose, FRAME_USUAL, false);
}

CpuTimes renderer_submit_in_parts(Renderer *renderer, uint32_t pose, bool poll) {
    uint32_t frame = frame_in_flight(renderer, renderer->submitted);
    CpuTimes times = run_frame(renderer, pose, FRAME_IN_PARTS, poll);
    renderer_retire(renderer, poll);
    // The next frames must find their usual commands to replay.
    if (renderer->techniques.draw->replays || renderer->queue.keeps_parts)
        prepare_and_record(renderer, frame, pose, FRAME_USUAL);
    return times;
}

bool renderer_can_split(const Renderer *renderer) {
    return submissions_for(renderer, FRAME_IN_PARTS) > submissions_for(renderer, FRAME_USUAL);
}

CpuTimes renderer_rehearse(Renderer *renderer, uint32_t pose) {
    // Each in the next place of the ring, so that as much memory passes through the caches as in the main
    // loop.
    return prepare_and_record(renderer, frame_in_flight(renderer, renderer->rehearsed++), pose, FRAME_USUAL);
}

GpuTimes renderer_retire(Renderer *renderer, bool poll) {
    uint32_t frame = frame_in_flight(renderer, renderer->retired++);
    uint64_t start_ns = clock_now_ns();
    GpuTimes times = {.was_complete =
                          submission_await(renderer->context.device, renderer->frames[frame].fence, poll)};
    times.span =
        frame_timer_read(&renderer->timer, frame, clock_now_ns() - renderer->frames[frame].submit_start_ns);
    // Lavapipe waits for the whole queue before it gives a query's result.
    times.wait_ns = clock_now_ns() - start_ns;
    return times;
}

void renderer_drain(Renderer *renderer) {
    while (renderer_in_flight(renderer)) {
        renderer_retire(renderer, false);
        renderer->context.resources->gpu->alive();
    }
}

void renderer_place_threads(Renderer *renderer, const CoreList *cores, uint32_t step) {
    thread_pool_place(renderer->context.threads, cores, step, renderer->context.options->wake == WAKE_SPIN);
}

void renderer_rest_threads(Renderer *renderer) {
    thread_pool_set_spinning(renderer->context.threads, false);
}

static void draw_alone(Renderer *renderer, uint32_t pose, FrameUse use) {
    renderer_drain(renderer);
    run_frame(renderer, pose, use, false);
    renderer_drain(renderer);
}

void renderer_capture(Renderer *renderer, uint32_t pose, uint8_t *pixels) {
    Resources *resources = renderer->context.resources;
    draw_alone(renderer, pose, FRAME_USUAL);
    targets_read(&resources->targets, &resources->gpu->transfer, pixels);
}

bool renderer_count(Renderer *renderer, uint32_t pose, Statistics *statistics) {
    // Vulkan forbids the count of assembled primitives around mesh shaders.
    if (!(renderer->context.device->features & FEATURE(STATISTICS)) ||
        renderer->techniques.vertices->has_meshlets)
        return false;
    draw_alone(renderer, pose, FRAME_COUNTED);
    return frame_commands_statistics(renderer->commands, statistics);
}
