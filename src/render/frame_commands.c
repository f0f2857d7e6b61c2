#include "render/frame_commands.h"

#include "base/containers.h"
#include "draw/record_ranges.h"
#include "gpu/command_pool.h"
#include "platform/clock.h"
#include "render/extra_sets.h"
#include "render/frame_transfers.h"
#include "render/screen_draws.h"

#include <string.h>

struct FrameCommands {
    const RenderContext *context;
    const Techniques *techniques;
    const FrameTimer *timer;
    ScreenDraws screen;
    FrameTransfers transfers;
    ExtraSets extra_sets;
    VkCommandBufferInheritanceInfo inheritances[PASS_LIGHTING + 1];
    CommandPool *pools;  // By recorder_number().
    Recorder *recorders; // By thread.
    // For each frame in flight: the kept parts' pool, and their secondary buffers by part.
    CommandPool *kept_pools;
    VkCommandBuffer *kept[LIMIT_FRAMES_IN_FLIGHT];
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
    uint32_t most_ranges = record_ranges_capacity(&options, (uint32_t)arrlenu(context->scene->parts));
    FrameCommands *commands = scope_alloc(scope, 1, sizeof *commands);
    *commands = (FrameCommands){
        context,
        techniques,
        timer,
        .screen = screen_draws_create(context, techniques),
        .transfers = frame_transfers_create(context),
        .extra_sets = extra_sets_create(context),
        .kept_pools = scope_alloc(scope, options.frames_in_flight, sizeof(CommandPool)),
        .pools = scope_alloc(scope, pool_count(&options), sizeof(CommandPool)),
        .recorders = scope_alloc(scope, options.threads, sizeof(Recorder)),
        .ranges = scope_alloc(scope, most_ranges, sizeof(RecordRange)),
        .most_ranges = most_ranges,
        .secondaries = scope_alloc(scope, most_ranges, sizeof(VkCommandBuffer)),
    };
    for (PassKind kind = PASS_OBJECTS; kind <= PASS_LIGHTING; kind++) {
        commands->inheritances[kind] = *techniques->pass->inheritance(
            techniques->states[AXIS_PASS], kind == PASS_SHADOW ? kind : PASS_OBJECTS);
        if (kind != PASS_LIGHTING && techniques->material->inherit)
            techniques->material->inherit(techniques->states[AXIS_MATERIAL], scope,
                                          &commands->inheritances[kind]);
    }
    for (uint32_t i = 0; i < pool_count(&options); i++)
        commands->pools[i] = command_pool_create(scope);
    for (uint32_t frame = 0; frame < options.frames_in_flight; frame++)
        commands->primaries[frame] = scope_alloc(scope, most_ranges, sizeof(VkCommandBuffer));
    for (uint32_t frame = 0; context->queue->keeps_parts && frame < options.frames_in_flight; frame++) {
        commands->kept_pools[frame] = command_pool_create(scope);
        commands->kept[frame] = scope_alloc(scope, arrlenu(context->scene->parts), sizeof(VkCommandBuffer));
    }
    return commands;
}

void frame_commands_finish(FrameCommands *commands) {
    for (uint32_t frame = 0; frame < commands->context->options->frames_in_flight; frame++)
        command_pool_finish(&commands->kept_pools[frame]);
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

static const Part *part_of(const FrameCommands *commands, uint32_t number) {
    return &commands->context->scene->parts[commands->ranges[number].part];
}

static PassKind range_kind(const FrameCommands *commands, uint32_t number) {
    return scene_part_is_shadow(commands->context->scene, commands->ranges[number].part) ? PASS_SHADOW
                                                                                         : PASS_OBJECTS;
}

static bool range_opens_pass(const FrameCommands *commands, uint32_t number) {
    return !number || part_of(commands, number - 1)->pass != part_of(commands, number)->pass;
}

static bool range_opens_main_view(const FrameCommands *commands, uint32_t number) {
    return range_opens_pass(commands, number) &&
           part_of(commands, number)->pass == commands->context->scene->shadow_views;
}

static bool range_is_kept(const FrameCommands *commands, uint32_t number) {
    return commands->ranges[number].opens_part && part_of(commands, number)->is_kept;
}

typedef struct {
    const Draw *first, *end;
    bool has_backdrop;
} RangeContents;

static RangeContents range_contents(const FrameCommands *commands, uint32_t number) {
    const DrawQueue *queue = commands->context->queue;
    const RecordRange *range = &commands->ranges[number];
    bool has_backdrop = commands->screen.backdrop && range_opens_main_view(commands, number);
    if (range_is_kept(commands, number))
        return (RangeContents){queue->kept + (range->part ? queue->kept_ends[range->part - 1] : 0),
                               queue->kept + queue->kept_ends[range->part], has_backdrop};
    return (RangeContents){queue->draws + range->first, queue->draws + range->end, has_backdrop};
}

static bool contents_are_empty(RangeContents contents) {
    return contents.first == contents.end && !contents.has_backdrop;
}

// The loop finds its method's state on the axis of the leading one.
static void draw_objects(Recorder *recorder, const DrawPath *path, RangeContents contents) {
    void *leading = recorder->states[AXIS_DRAW];
    recorder->states[AXIS_DRAW] = recorder->states[path->slot];
    path->loop(recorder, contents.first, contents.end, &path->steps);
    recorder->states[AXIS_DRAW] = leading;
}

static void draw_range(const FrameCommands *commands, Recorder *recorder, uint32_t number) {
    const Techniques *techniques = commands->techniques;
    RangeContents contents = range_contents(commands, number);
    // Lavapipe 22 crashes on a query that follows a bound descriptor set but no pipeline, though Vulkan
    // allows it.
    if (contents_are_empty(contents))
        return;
    if (commands->request.counts)
        vkCmdBeginQuery(recorder->commands, commands->statistics, number, 0);
    bool is_fresh = recorder->bound == NOTHING_BOUND, was_in_shadow_view = recorder->in_shadow_view;
    recorder->in_shadow_view = range_kind(commands, number) == PASS_SHADOW;
    if (is_fresh)
        TECHNIQUES_CALL(techniques, before_draws, recorder);
    if (contents.has_backdrop)
        screen_draw_backdrop(&commands->screen, recorder);
    if (contents.first < contents.end) {
        if (is_fresh || recorder->bound == SCREEN_BOUND || was_in_shadow_view != recorder->in_shadow_view) {
            recorder->bound_state = NULL;
            TECHNIQUES_CALL(techniques, before_objects, recorder);
        }
        draw_objects(recorder, &techniques->paths[part_of(commands, number)->method], contents);
    }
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
    extra_sets_write(&commands->extra_sets, recorder);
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
        begin_buffer(commands, recorder, &commands->inheritances[PASS_LIGHTING]);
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
    PassUse use = {range_kind(commands, first), .view = part_of(commands, first)->pass,
                   .has_secondaries =
                       commands->context->options->command_buffers == COMMAND_BUFFERS_SECONDARY,
                   .resumes = first && ranges[first - 1].suspends, .suspends = ranges[last].suspends};
    while (first && !record_range_ends_pass(&ranges[first - 1]))
        first--;
    while (!record_range_ends_pass(&ranges[last]))
        last++;
    use.is_first =
        use.kind == PASS_SHADOW ? range_opens_pass(commands, first) : range_opens_main_view(commands, first);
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
    if (range_opens_pass(commands, first))
        frame_transfers_record(&commands->transfers, recorder, part_of(commands, first)->pass);
    if (use.has_secondaries && commands->primaries[recorder->frame][first])
        TECHNIQUES_CALL(commands->techniques, before_secondaries, recorder);
    begin_pass(commands, recorder, use);
    if (use.has_secondaries)
        vkCmdExecuteCommands(recorder->commands, last + 1 - first, &commands->secondaries[first]);
    for (uint32_t number = first; !use.has_secondaries && number <= last; number++)
        draw_range(commands, recorder, number);
    if (commands->context->options->shading == SHADING_SUBPASS && use.kind == PASS_OBJECTS && !use.suspends)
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
    for (uint32_t slot = 0; slot < techniques->count; slot++) {
        const Technique *technique = techniques->all[slot];
        void *state = techniques->states[slot];
        recorder->states[slot] = technique->start_thread ? technique->start_thread(state, recorder) : state;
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
            if (range_is_kept(commands, number))
                continue;
            commands->secondaries[number] =
                begin_buffer(commands, recorder, &commands->inheritances[range_kind(commands, number)]);
            draw_range(commands, recorder, number);
            VK_CHECK(vkEndCommandBuffer(recorder->commands));
        }
    }
    if (commands->thread_times)
        commands->thread_times[thread] = (Interval){start_ns, clock_now_ns()};
}

static void add_kept_parts(FrameCommands *commands, Recorder *recorder) {
    CommandPool *pool = &commands->kept_pools[recorder->frame];
    if (!commands->request.replays)
        command_pool_reset(pool);
    for (uint32_t number = 0; number < commands->range_count; number++) {
        if (!range_is_kept(commands, number))
            continue;
        VkCommandBuffer *kept = &commands->kept[recorder->frame][commands->ranges[number].part];
        if (!commands->request.replays) {
            recorder->bound = NOTHING_BOUND;
            *kept = recorder->commands =
                command_pool_begin(pool, 0, &commands->inheritances[range_kind(commands, number)]);
            draw_range(commands, recorder, number);
            VK_CHECK(vkEndCommandBuffer(*kept));
        }
        commands->secondaries[number] = *kept;
    }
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
    commands->range_count = record_ranges_cut(&options, context->scene->parts, context->queue->part_ends,
                                              (uint32_t)arrlenu(context->scene->parts), commands->ranges);
    memset(commands->primaries[request.frame], 0, commands->range_count * sizeof(VkCommandBuffer));
    thread_pool_run(context->threads, record_thread, commands);
    if (context->queue->keeps_parts)
        add_kept_parts(commands, &commands->recorders[0]);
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
        passes += record_range_ends_pass(&commands->ranges[i]) && range_kind(commands, i) == PASS_OBJECTS;
    return passes;
}

bool frame_commands_statistics(const FrameCommands *commands, Statistics *sum) {
    *sum = (Statistics){0};
    for (uint32_t i = 0; i < commands->range_count; i++) {
        if (contents_are_empty(range_contents(commands, i)))
            continue;
        // The frame is complete, so a result that is missing would never come.
        Statistics own = {0};
        VkResult result = vkGetQueryPoolResults(commands->context->device->handle, commands->statistics, i, 1,
                                                sizeof own, &own, sizeof own, VK_QUERY_RESULT_64_BIT);
        if (result == VK_NOT_READY)
            return false;
        vulkan_check(result, "vkGetQueryPoolResults");
        sum->primitives += own.primitives;
        sum->fragments += range_kind(commands, i) == PASS_OBJECTS ? own.fragments : 0;
    }
    return true;
}

const Interval *frame_commands_watch_threads(FrameCommands *commands) {
    return commands->thread_times =
               scope_alloc(commands->context->scope, commands->context->options->threads, sizeof(Interval));
}
