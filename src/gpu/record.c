// Everything in a frame's command buffers but the draws of its objects.
#include "base/containers.h"
#include "gpu/frame.h"
#include "platform/clock.h"

#include <string.h>

static VkCommandBuffer begin_commands(Recorder *recorder, VkCommandBufferLevel level) {
    const Renderer *renderer = recorder->renderer;
    VkCommandBuffer **buffers = &recorder->lane->buffers[level];
    if (recorder->buffers_used[level] >= arrlenu(*buffers))
        arrput(*buffers, scope_commands(&renderer->scope, recorder->lane->pool, level));
    recorder->commands = (*buffers)[recorder->buffers_used[level]++];

    VkCommandBufferInheritanceInfo inheritance = {
        STYPE(COMMAND_BUFFER_INHERITANCE_INFO), .renderPass = renderer->gpu->targets.objects[1][1].pass,
        .framebuffer = renderer->gpu->targets.objects[1][1].framebuffer};
    VkCommandBufferBeginInfo info = {STYPE(COMMAND_BUFFER_BEGIN_INFO)};
    if (renderer->options->method != METHOD_REUSE)
        info.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    if (level == VK_COMMAND_BUFFER_LEVEL_SECONDARY) {
        info.flags |= VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
        info.pInheritanceInfo = &inheritance;
    }
    VK_CHECK(vkBeginCommandBuffer(recorder->commands, &info));
    recorder->bound = NOTHING_BOUND;
    return recorder->commands;
}

// `second` is the set for SET_MATERIAL, or null.
static void bind_frame(Recorder *recorder, VkPipelineLayout layout, VkDescriptorSet second) {
    VkDescriptorSet sets[] = {[SET_FRAME] = recorder->slot->set, [SET_MATERIAL] = second};
    vkCmdBindDescriptorSets(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, second ? 2 : 1,
                            sets, 0, NULL);
    recorder->counts[COUNT_MATERIAL_BINDS] += second != VK_NULL_HANDLE;
}

static void cover_screen(Recorder *recorder, VkPipeline pipeline) {
    vkCmdBindPipeline(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(recorder->commands, 3, 1, 0, 0);
    recorder->counts[COUNT_PIPELINE_BINDS]++;
    recorder->counts[COUNT_DRAW_CALLS]++;
    recorder->counts[COUNT_BLEND_CHANGES] += (recorder->bound & KEY_BLEND) != 0;
    recorder->counts[COUNT_DEPTH_CHANGES] += (recorder->bound & KEY_DEPTH) != 0;
    recorder->bound = SCREEN_BOUND;
}

static void draw_piece(Recorder *recorder, uint32_t number) {
    const Renderer *renderer = recorder->renderer;
    // Lavapipe 22 crashes on a query that follows a bound descriptor set but no pipeline, though Vulkan
    // allows it.
    if (!piece_has_draws(renderer, number))
        return;
    if (renderer->statistics)
        vkCmdBeginQuery(recorder->commands, renderer->statistics, number, 0);
    if (recorder->bound == NOTHING_BOUND)
        bind_frame(recorder, renderer->layouts.objects, renderer->bindless_set);
    if (!number && renderer->backdrop)
        cover_screen(recorder, renderer->backdrop);
    renderer->loop(recorder, renderer->pieces[number].first, renderer->pieces[number].end);
    if (renderer->statistics)
        vkCmdEndQuery(recorder->commands, renderer->statistics, number);
}

static uint32_t first_timestamp(const Recorder *recorder) {
    return 2 * (uint32_t)(recorder->slot - recorder->renderer->slots);
}

// Both timestamps wait for the work before them, so the first leaves out the previous frame's tail.
static void open_frame(Recorder *recorder) {
    const Renderer *renderer = recorder->renderer;
    if (renderer->statistics)
        vkCmdResetQueryPool(recorder->commands, renderer->statistics, 0, renderer->piece_count);
    if (renderer->timestamps) {
        vkCmdResetQueryPool(recorder->commands, renderer->timestamps, first_timestamp(recorder), 2);
        vkCmdWriteTimestamp(recorder->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, renderer->timestamps,
                            first_timestamp(recorder));
    }
    if (renderer->buckets.buckets)
        driven_dispatch(recorder);
}

static void begin_pass(Recorder *recorder, const Pass *pass, VkSubpassContents contents) {
    targets_begin(recorder->commands, pass, contents);
    recorder->counts[COUNT_RENDER_PASSES]++;
}

// Ends the last pass with objects, and whatever follows it.
static void close_frame(Recorder *recorder) {
    const Renderer *renderer = recorder->renderer;
    const Targets *targets = &renderer->gpu->targets;
    if (renderer->options->shading == SHADING_DEFERRED) {
        vkCmdEndRenderPass(recorder->commands);
        begin_pass(recorder, &targets->lighting, VK_SUBPASS_CONTENTS_INLINE);
    }
    if (renderer->lighting) {
        bind_frame(recorder, renderer->layouts.lighting, targets->gbuffer);
        cover_screen(recorder, renderer->lighting);
    }
    vkCmdEndRenderPass(recorder->commands);
    if (renderer->options->resolve == RESOLVE_SEPARATE)
        targets_resolve(targets, recorder->commands);
    if (renderer->timestamps)
        vkCmdWriteTimestamp(recorder->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, renderer->timestamps,
                            first_timestamp(recorder) + 1);
}

// Records the render pass that starts with a piece, and gives the piece after it.
static uint32_t record_pass(Recorder *recorder, uint32_t first, bool inline_draws) {
    const Renderer *renderer = recorder->renderer;
    const Targets *targets = &renderer->gpu->targets;
    uint32_t last = first;
    while (!renderer->pieces[last].closes_pass)
        last++;
    bool ends_frame = last + 1 == renderer->piece_count;
    if (!first)
        open_frame(recorder);
    begin_pass(recorder, &targets->objects[!first][ends_frame],
               inline_draws ? VK_SUBPASS_CONTENTS_INLINE : VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    if (inline_draws)
        draw_piece(recorder, first);
    else
        vkCmdExecuteCommands(recorder->commands, last + 1 - first, &renderer->secondaries[first]);
    if (renderer->options->shading == SHADING_SUBPASS)
        vkCmdNextSubpass(recorder->commands, VK_SUBPASS_CONTENTS_INLINE);
    if (ends_frame)
        close_frame(recorder);
    else
        vkCmdEndRenderPass(recorder->commands);
    if (renderer->pieces[last].then_switches) {
        begin_pass(recorder, &targets->side, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdEndRenderPass(recorder->commands);
    }
    return last + 1;
}

// One primary command buffer for each submission among these pieces.
static void record_primaries(Recorder *recorder, uint32_t first, uint32_t end, bool inline_draws) {
    const RecordRange *pieces = recorder->renderer->pieces;
    while (first < end) {
        uint32_t submission = pieces[first].submission;
        recorder->slot->primaries[first] = begin_commands(recorder, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        while (first < end && pieces[first].submission == submission)
            first = record_pass(recorder, first, inline_draws);
        VK_CHECK(vkEndCommandBuffer(recorder->commands));
    }
}

static void record_share(void *context, uint32_t thread) {
    const Renderer *renderer = context;
    uint64_t start_ns = renderer->thread_times ? clock_now_ns() : 0;
    Recorder *recorder = &renderer->recorders[thread];
    *recorder =
        (Recorder){renderer, renderer->slot, &renderer->slot->lanes[thread],
                   .slice_first = slice_start(renderer->queue.count, thread, renderer->options->threads)};
    VK_CHECK(vkResetCommandPool(renderer->gpu->device.handle, recorder->lane->pool, 0));

    uint32_t first = 0;
    while (first < renderer->piece_count && renderer->pieces[first].thread != thread)
        first++;
    uint32_t end = first;
    while (end < renderer->piece_count && renderer->pieces[end].thread == thread)
        end++;
    if (renderer->options->command_buffers == COMMAND_BUFFERS_PRIMARY) {
        record_primaries(recorder, first, end, true);
    } else {
        for (uint32_t number = first; number < end; number++) {
            renderer->secondaries[number] = begin_commands(recorder, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
            draw_piece(recorder, number);
            VK_CHECK(vkEndCommandBuffer(recorder->commands));
        }
    }
    if (renderer->thread_times)
        renderer->thread_times[thread] = (Interval){start_ns, clock_now_ns()};
}

void record_frame(Renderer *renderer, uint32_t submissions) {
    Options options = *renderer->options;
    options.submissions = submissions;
    renderer->piece_count =
        record_ranges_cut(&options, renderer->queue.pass_ends, renderer->scene->pass_count, renderer->pieces);
    memset(renderer->slot->primaries, 0, renderer->piece_count * sizeof(VkCommandBuffer));
    thread_pool_run(renderer->pool, record_share, renderer);
    if (renderer->options->command_buffers == COMMAND_BUFFERS_SECONDARY)
        record_primaries(&renderer->recorders[0], 0, renderer->piece_count, false);
}
