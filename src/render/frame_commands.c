#include "render/frame_commands.h"

#include "draw/record_ranges.h"
#include "gpu/command_pool.h"
#include "platform/clock.h"
#include "render/screen_draws.h"

#include <string.h>

struct FrameCommands {
    const RenderContext *context;
    const Techniques *techniques;
    const FrameTimer *timer;
    ScreenDraws screen;
    VkCommandBufferInheritanceInfo for_objects, for_lighting;
    CommandPool *pools;     // By recorder_number().
    Recorder *recorders;    // By thread.
    Interval *thread_times; // NULL unless they are watched.

    RecordRequest request; // The last one.
    RecordRange *ranges;
    uint32_t range_count, most_ranges;
    // Each of these has an entry for each range. Around secondary buffers a query would need
    // inheritedQueries.
    VkQueryPool statistics;
    VkCommandBuffer *secondaries;
    VkCommandBuffer *primaries[LIMIT_FRAMES_IN_FLIGHT]; // Null but for a range that starts one.
};

static uint32_t pool_count(const Options *options) {
    return options->frames_in_flight * options->threads;
}

FrameCommands *frame_commands_create(const RenderContext *context, const Techniques *techniques,
                                     const FrameTimer *timer, uint32_t most_submissions) {
    Scope *scope = context->scope;
    Options options = *context->options;
    options.submissions = most_submissions;
    uint32_t most_ranges = record_ranges_capacity(&options, context->scene->pass_count);
    FrameCommands *commands = scope_alloc(scope, 1, sizeof *commands);
    *commands = (FrameCommands){
        context,
        techniques,
        timer,
        .screen = screen_draws_create(context, techniques),
        .pools = scope_alloc(scope, pool_count(&options), sizeof(CommandPool)),
        .recorders = scope_alloc(scope, options.threads, sizeof(Recorder)),
        .ranges = scope_alloc(scope, most_ranges, sizeof(RecordRange)),
        .most_ranges = most_ranges,
        .secondaries = scope_alloc(scope, most_ranges, sizeof(VkCommandBuffer)),
    };
    commands->for_objects = commands->for_lighting =
        *techniques->pass->inheritance(techniques->states[AXIS_PASS]);
    if (techniques->material->inherit)
        techniques->material->inherit(techniques->states[AXIS_MATERIAL], &commands->for_objects);
    for (uint32_t i = 0; i < pool_count(&options); i++)
        commands->pools[i] = command_pool_create(scope);
    for (uint32_t frame = 0; frame < options.frames_in_flight; frame++)
        commands->primaries[frame] = scope_alloc(scope, most_ranges, sizeof(VkCommandBuffer));
    return commands;
}

void frame_commands_finish(FrameCommands *commands) {
    for (uint32_t i = 0; i < pool_count(commands->context->options); i++)
        command_pool_finish(&commands->pools[i]);
}

// A secondary command buffer has an inheritance; a primary one has NULL.
static VkCommandBuffer begin_buffer(const FrameCommands *commands, Recorder *recorder,
                                    const VkCommandBufferInheritanceInfo *inheritance) {
    recorder->bound = NOTHING_BOUND;
    return recorder->commands = command_pool_begin(
               &commands->pools[recorder_number(recorder)],
               commands->techniques->draw->replays ? 0 : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
               inheritance);
}

static bool range_has_draws(const FrameCommands *commands, uint32_t number) {
    const RecordRange *range = &commands->ranges[number];
    return range->end > range->first || (!number && commands->screen.backdrop);
}

static void draw_range(const FrameCommands *commands, Recorder *recorder, uint32_t number) {
    const Techniques *techniques = commands->techniques;
    const RecordRange *range = &commands->ranges[number];
    const Draw *draws = commands->context->queue->draws;
    // Lavapipe 22 crashes on a query that follows a bound descriptor set but no pipeline, though Vulkan
    // allows it.
    if (!range_has_draws(commands, number))
        return;
    if (commands->request.counts)
        vkCmdBeginQuery(recorder->commands, commands->statistics, number, 0);
    bool is_fresh = recorder->bound == NOTHING_BOUND;
    if (is_fresh)
        TECHNIQUES_CALL(techniques, before_draws, recorder);
    if (!number && commands->screen.backdrop)
        screen_draw_backdrop(&commands->screen, recorder);
    if (range->end > range->first && (is_fresh || recorder->bound == SCREEN_BOUND))
        TECHNIQUES_CALL(techniques, before_objects, recorder);
    if (range->end > range->first)
        techniques->loop(recorder, draws + range->first, draws + range->end, &techniques->steps);
    if (commands->request.counts)
        vkCmdEndQuery(recorder->commands, commands->statistics, number);
}

static void begin_pass(const FrameCommands *commands, Recorder *recorder, PassUse use) {
    commands->techniques->pass->begin(recorder->states[AXIS_PASS], recorder->commands, use);
    recorder->counts[COUNT_RENDER_PASSES]++;
}

static void end_pass(const FrameCommands *commands, const Recorder *recorder, PassUse use) {
    commands->techniques->pass->end(recorder->states[AXIS_PASS], recorder->commands, use);
}

static void open_frame(const FrameCommands *commands, Recorder *recorder) {
    if (commands->request.counts)
        vkCmdResetQueryPool(recorder->commands, commands->statistics, 0, commands->range_count);
    frame_timer_start(commands->timer, recorder->commands, recorder->frame);
    TECHNIQUES_CALL(commands->techniques, before_passes, recorder);
}

// What follows the last pass with objects.
static void close_frame(const FrameCommands *commands, Recorder *recorder) {
    const RenderContext *context = commands->context;
    if (context->options->shading == SHADING_DEFERRED) {
        begin_pass(commands, recorder, (PassUse){.kind = PASS_LIGHTING});
        screen_draw_lighting(&commands->screen, recorder);
        end_pass(commands, recorder, (PassUse){.kind = PASS_LIGHTING});
    }
    if (context->options->resolve == RESOLVE_SEPARATE)
        targets_resolve(&context->resources->targets, recorder->commands);
    frame_timer_stop(commands->timer, recorder->commands, recorder->frame);
}

static void light_in_pass(const FrameCommands *commands, Recorder *recorder, PassUse use) {
    const PassTechnique *pass = commands->techniques->pass;
    VkCommandBuffer primary = recorder->commands;
    bool in_secondary = use.has_secondaries && pass->keeps_contents;
    if (in_secondary)
        begin_buffer(commands, recorder, &commands->for_lighting);
    pass->next_subpass(recorder->states[AXIS_PASS], recorder->commands);
    if (use.is_last)
        screen_draw_lighting(&commands->screen, recorder);
    if (in_secondary) {
        VK_CHECK(vkEndCommandBuffer(recorder->commands));
        vkCmdExecuteCommands(primary, 1, &recorder->commands);
        recorder->commands = primary;
    }
}

static PassUse object_pass_use(const FrameCommands *commands, uint32_t first, uint32_t last) {
    const RecordRange *ranges = commands->ranges;
    PassUse use = {PASS_OBJECTS,
                   .has_secondaries =
                       commands->context->options->command_buffers == COMMAND_BUFFERS_SECONDARY,
                   .resumes = first && ranges[first - 1].suspends, .suspends = ranges[last].suspends};
    while (first && ranges[first - 1].suspends)
        first--;
    while (ranges[last].suspends)
        last++;
    use.is_first = !first;
    use.is_last = last + 1 == commands->range_count;
    return use;
}

// Records the render pass that starts with a range, and gives the range after it.
static uint32_t record_pass(const FrameCommands *commands, Recorder *recorder, uint32_t first) {
    uint32_t last = first;
    while (!commands->ranges[last].closes_pass)
        last++;
    PassUse use = object_pass_use(commands, first, last);
    if (!first && !recorder->prologue)
        open_frame(commands, recorder);
    if (use.has_secondaries && commands->primaries[recorder->frame][first])
        TECHNIQUES_CALL(commands->techniques, before_secondaries, recorder);
    begin_pass(commands, recorder, use);
    if (use.has_secondaries)
        vkCmdExecuteCommands(recorder->commands, last + 1 - first, &commands->secondaries[first]);
    else
        draw_range(commands, recorder, first);
    if (commands->context->options->shading == SHADING_SUBPASS && !use.suspends)
        light_in_pass(commands, recorder, use);
    end_pass(commands, recorder, use);
    if (last + 1 == commands->range_count)
        close_frame(commands, recorder);
    if (commands->ranges[last].then_switches) {
        begin_pass(commands, recorder, (PassUse){.kind = PASS_SIDE});
        end_pass(commands, recorder, (PassUse){.kind = PASS_SIDE});
    }
    return last + 1;
}

// One primary command buffer for each submission among these ranges.
static void record_primaries(const FrameCommands *commands, Recorder *recorder, uint32_t first,
                             uint32_t end) {
    while (first < end) {
        uint32_t submission = commands->ranges[first].submission;
        commands->primaries[recorder->frame][first] = begin_buffer(commands, recorder, NULL);
        while (first < end && commands->ranges[first].submission == submission)
            first = record_pass(commands, recorder, first);
        VK_CHECK(vkEndCommandBuffer(recorder->commands));
    }
}

static void record_with_prologue(const FrameCommands *commands, Recorder *recorder, uint32_t first,
                                 uint32_t end) {
    if (first == end)
        return;
    recorder->prologue = begin_buffer(commands, recorder, NULL);
    if (!first)
        open_frame(commands, recorder);
    record_primaries(commands, recorder, first, end);
    commands->techniques->draw->end_prologue(recorder);
    VK_CHECK(vkEndCommandBuffer(recorder->prologue));
}

static Recorder *start_recorder(const FrameCommands *commands, uint32_t thread) {
    const Techniques *techniques = commands->techniques;
    Recorder *recorder = &commands->recorders[thread];
    *recorder = (Recorder){commands->context, commands->request.frame, .thread = thread};
    command_pool_reset(&commands->pools[recorder_number(recorder)]);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const Technique *technique = techniques->all[axis];
        void *state = techniques->states[axis];
        recorder->states[axis] = technique->start_thread ? technique->start_thread(state, recorder) : state;
    }
    return recorder;
}

static void record_thread(void *job, uint32_t thread) {
    const FrameCommands *commands = job;
    uint64_t start_ns = commands->thread_times ? clock_now_ns() : 0;
    Recorder *recorder = start_recorder(commands, thread);
    uint32_t first = 0;
    while (first < commands->range_count && commands->ranges[first].thread != thread)
        first++;
    uint32_t end = first;
    while (end < commands->range_count && commands->ranges[end].thread == thread)
        end++;
    if (commands->techniques->draw->end_prologue) {
        record_with_prologue(commands, recorder, first, end);
    } else if (commands->context->options->command_buffers == COMMAND_BUFFERS_PRIMARY) {
        record_primaries(commands, recorder, first, end);
    } else {
        for (uint32_t number = first; number < end; number++) {
            commands->secondaries[number] = begin_buffer(commands, recorder, &commands->for_objects);
            draw_range(commands, recorder, number);
            VK_CHECK(vkEndCommandBuffer(recorder->commands));
        }
    }
    if (commands->thread_times)
        commands->thread_times[thread] = (Interval){start_ns, clock_now_ns()};
}

void frame_commands_record(FrameCommands *commands, RecordRequest request) {
    const RenderContext *context = commands->context;
    commands->request = request;
    if (request.counts && !commands->statistics)
        commands->statistics =
            scope_query_pool(context->scope, VK_QUERY_TYPE_PIPELINE_STATISTICS, commands->most_ranges,
                             VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                                 VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT);
    Options options = *context->options;
    options.submissions = request.submissions;
    commands->range_count =
        record_ranges_cut(&options, context->queue->pass_ends, context->scene->pass_count, commands->ranges);
    memset(commands->primaries[request.frame], 0, commands->range_count * sizeof(VkCommandBuffer));
    thread_pool_run(context->threads, record_thread, commands);
    if (options.command_buffers == COMMAND_BUFFERS_SECONDARY)
        record_primaries(commands, &commands->recorders[0], 0, commands->range_count);
}

uint32_t frame_commands_of_submission(const FrameCommands *commands, uint32_t frame, uint32_t submission,
                                      VkCommandBuffer buffers[MOST_SUBMITTED_BUFFERS]) {
    uint32_t count = 0;
    for (uint32_t thread = 0; !submission && thread < commands->context->options->threads; thread++)
        if (commands->recorders[thread].prologue)
            buffers[count++] = commands->recorders[thread].prologue;
    // Each submission has a range, so none of its own comes before that number.
    for (uint32_t i = submission; i < commands->range_count && commands->ranges[i].submission <= submission;
         i++)
        if (commands->ranges[i].submission == submission && commands->primaries[frame][i])
            buffers[count++] = commands->primaries[frame][i];
    return count;
}

void frame_commands_counts(const FrameCommands *commands, uint64_t counts[COUNT_KINDS]) {
    memset(counts, 0, COUNT_KINDS * sizeof *counts);
    for (uint32_t thread = 0; thread < commands->context->options->threads; thread++)
        for (size_t kind = 0; kind < COUNT_KINDS; kind++)
            counts[kind] += commands->recorders[thread].counts[kind];
}

uint32_t frame_commands_object_passes(const FrameCommands *commands) {
    uint32_t passes = 0;
    for (uint32_t i = 0; i < commands->range_count; i++)
        passes += commands->ranges[i].closes_pass && !commands->ranges[i].suspends;
    return passes;
}

Statistics frame_commands_statistics(const FrameCommands *commands) {
    Statistics sum = {0};
    for (uint32_t i = 0; i < commands->range_count; i++) {
        Statistics own = {0};
        if (range_has_draws(commands, i))
            VK_CHECK(vkGetQueryPoolResults(commands->context->device->handle, commands->statistics, i, 1,
                                           sizeof own, &own, sizeof own,
                                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        sum.primitives += own.primitives;
        sum.fragments += own.fragments;
    }
    return sum;
}

const Interval *frame_commands_watch_threads(FrameCommands *commands) {
    return commands->thread_times =
               scope_alloc(commands->context->scope, commands->context->options->threads, sizeof(Interval));
}
