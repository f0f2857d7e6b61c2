#include "import/capture.h"

#include "base/containers.h"
#include "base/text.h"
#include "import/call_names.h"
#include "import/commands.h"
#include "import/listing.h"
#include "import/records.h"
#include "import/replay.h"

#include <inttypes.h>
#include <string.h>

typedef enum {
    CALL_NONE,
    CALL_CREATE_DEVICE,
    CALL_CREATE_SET_LAYOUT,
    CALL_CREATE_LAYOUT,
    CALL_CREATE_TEMPLATE,
    CALL_CREATE_PIPELINES,
    CALL_DESTROY_PIPELINE,
    CALL_ALLOCATE_SETS,
    CALL_FREE_SETS,
    CALL_EMPTY_SET_POOL,
    CALL_UPDATE_SETS,
    CALL_UPDATE_BY_TEMPLATE,
    CALL_ALLOCATE_BUFFERS,
    CALL_FREE_BUFFERS,
    CALL_BEGIN_BUFFER,
    CALL_END_BUFFER,
    CALL_RESET_BUFFER,
    CALL_RESET_POOL,
    CALL_DESTROY_POOL,
    CALL_SUBMIT,
    CALL_WAIT,
    CALL_PRESENT,
    CALL_ACQUIRE,
    CALL_DESTROY_DEVICE,
    CALL_FIRST_COMMAND, // From here on, the rows of `command_rows`.
} CallKind;

static const struct {
    const char *name;
    CallKind kind;
} call_rows[] = {
    {"vkCreateDevice", CALL_CREATE_DEVICE},
    {"vkCreateDescriptorSetLayout", CALL_CREATE_SET_LAYOUT},
    {"vkCreatePipelineLayout", CALL_CREATE_LAYOUT},
    {"vkCreateDescriptorUpdateTemplate", CALL_CREATE_TEMPLATE},
    {"vkCreateGraphicsPipelines", CALL_CREATE_PIPELINES},
    {"vkDestroyPipeline", CALL_DESTROY_PIPELINE},
    {"vkAllocateDescriptorSets", CALL_ALLOCATE_SETS},
    {"vkFreeDescriptorSets", CALL_FREE_SETS},
    {"vkResetDescriptorPool", CALL_EMPTY_SET_POOL},
    {"vkDestroyDescriptorPool", CALL_EMPTY_SET_POOL},
    {"vkUpdateDescriptorSets", CALL_UPDATE_SETS},
    {"vkUpdateDescriptorSetWithTemplate", CALL_UPDATE_BY_TEMPLATE},
    {"vkAllocateCommandBuffers", CALL_ALLOCATE_BUFFERS},
    {"vkFreeCommandBuffers", CALL_FREE_BUFFERS},
    {"vkBeginCommandBuffer", CALL_BEGIN_BUFFER},
    {"vkEndCommandBuffer", CALL_END_BUFFER},
    {"vkResetCommandBuffer", CALL_RESET_BUFFER},
    {"vkResetCommandPool", CALL_RESET_POOL},
    {"vkDestroyCommandPool", CALL_DESTROY_POOL},
    {"vkQueueSubmit", CALL_SUBMIT},
    {"vkQueueWaitIdle", CALL_WAIT},
    {"vkDeviceWaitIdle", CALL_WAIT},
    {"vkWaitSemaphores", CALL_WAIT},
    {"vkQueuePresent", CALL_PRESENT},
    {"vkFrameBoundary", CALL_PRESENT},
    {"vkAcquireNextImage", CALL_ACQUIRE},
    {"vkDestroyDevice", CALL_DESTROY_DEVICE},
};

typedef struct {
    CallNames names; // Their rows are CallKinds.
    PipelineTable pipelines;
    BufferTable buffers;
    SetTable sets;
    Frames frames;
    bool has_vulkan, has_direct3d, has_swapchain, has_presents, has_push_templates;
    bool can_mark, has_marks; // The ends of frames.
    bool has_loaded; // It has recorded a draw, or is past the state that a trimmed capture starts with.
    bool is_trimmed;
    bool recording; // A draw has been recorded, and nothing ended or submitted since.
    bool shut_down;
} Reader;

static Function function_of(Reader *reader, const char *name) {
    reader->has_vulkan |= !strncmp(name, "vk", 2);
    reader->has_direct3d |= !strncmp(name, "D3D12", 5);
    return call_names_find(&reader->names, name);
}

// Gives the open command buffer that a command is for, or else NULL.
static CommandBuffer *count_call(Reader *reader, Function function, Handle handle) {
    CommandBuffer *buffer = function.is_command ? buffer_table_open(&reader->buffers, handle) : NULL;
    if (function.number != NO_FUNCTION && buffer)
        call_counts_add(&buffer->recording->calls, function.number, 1);
    else if (function.number != NO_FUNCTION && !function.is_command)
        frames_count_call(&reader->frames, function.number);
    return buffer;
}

// Most calls are only counted, which needs no more of them than their command buffer.
static bool skim(void *reader, const char *name, const char *rest) {
    static const char key[] = "\"commandBuffer\":";
    Function function = function_of(reader, name);
    if (function.row != CALL_NONE)
        return false;
    const char *value = function.is_command ? strstr(rest, key) : NULL;
    value = value ? value + strlen(key) : "";
    count_call(reader, function, strtoull(value + strspn(value, " \""), NULL, 0));
    return true;
}

static bool marks_end(const cJSON *info) {
    enum { FRAME_BOUNDARY_FRAME_END_BIT = 1 };
    for (const cJSON *next = call_member(info, "pNext"); next; next = call_member(next, "pNext"))
        if (call_is(next, "sType", "VK_STRUCTURE_TYPE_FRAME_BOUNDARY_EXT"))
            return call_has_flag(next, "flags", FRAME_BOUNDARY_FRAME_END_BIT, "FRAME_END");
    return false;
}

static void end_frame(Reader *reader) {
    frames_present(&reader->frames);
    reader->recording = false;
}

// True if a label in it ends the frame.
static bool submit_buffer(Reader *reader, Handle buffer) {
    Recording *recording = buffer_table_use(&reader->buffers, buffer);
    frames_submit(&reader->frames, buffer, recording);
    return recording && recording->tally.of[TALLY_END_MARKS];
}

static void submit(Reader *reader, const cJSON *args) {
    frames_start_submission(&reader->frames);
    reader->sets.submissions++;
    for (const cJSON *info = call_items(args, "pSubmits"); info; info = info->next) {
        bool ends = marks_end(info);
        for (const cJSON *item = call_items(info, "pCommandBuffers"); item; item = item->next)
            ends |= submit_buffer(reader, call_value(item));
        for (const cJSON *item = call_items(info, "pCommandBufferInfos"); item; item = item->next)
            ends |= submit_buffer(reader, call_number(item, "commandBuffer"));
        reader->has_marks |= ends;
        if (ends)
            end_frame(reader);
    }
    reader->recording = false;
    if (call_number(args, "fence"))
        frames_synchronise(&reader->frames);
}

// A program that marks its frames may present a mirror of them at any time.
static void present(Reader *reader, const cJSON *args) {
    bool is_marked = marks_end(call_member(args, "pPresentInfo"));
    reader->has_presents = true;
    reader->has_marks |= is_marked;
    if (is_marked || !reader->has_marks)
        end_frame(reader);
}

static void create_device(Reader *reader, const cJSON *args) {
    for (const cJSON *item = call_items(call_member(args, "pCreateInfo"), "ppEnabledExtensionNames"); item;
         item = item->next)
        reader->can_mark |= cJSON_IsString(item) && !strcmp(item->valuestring, "VK_EXT_frame_boundary");
}

static void update_sets(Reader *reader, const cJSON *args,
                        void (*update)(SetTable *, const cJSON *, Tally *)) {
    Tally written = {0};
    update(&reader->sets, args, &written);
    frames_add_tally(&reader->frames, &written);
}

static void create_template(Reader *reader, const cJSON *args) {
    reader->has_push_templates |=
        strstr(call_text(call_member(args, "pCreateInfo"), "templateType"), "PUSH") != NULL;
}

static void begin_buffer(Reader *reader, const cJSON *args, uint64_t thread) {
    if (!reader->has_loaded && !reader->frames.presented.count)
        frames_start_first(&reader->frames);
    frames_reuse_buffer(&reader->frames, call_number(args, "commandBuffer"));
    buffer_table_begin(&reader->buffers, args, thread);
}

static void follow_command(Reader *reader, const CommandRow *row, const cJSON *args, CommandBuffer *buffer) {
    row->follow(&(CapturedCommand){args, buffer, &reader->pipelines, &reader->buffers, &reader->sets});
    reader->recording |= buffer->recording->tally.of[TALLY_DRAWS] > 0;
    reader->has_loaded |= reader->recording;
}

static void follow_call(Reader *reader, const cJSON *call) {
    Function function = function_of(reader, call_text(call, "name"));
    uint32_t kind = function.row;
    const cJSON *args = call_member(call, "args");
    CommandBuffer *buffer = count_call(reader, function, call_number(args, "commandBuffer"));
    if (kind >= CALL_FIRST_COMMAND) {
        if (buffer)
            follow_command(reader, &command_rows[kind - CALL_FIRST_COMMAND], args, buffer);
        return;
    }
    // A present that finds its window changed still ends the frame.
    if (kind != CALL_PRESENT && text_starts_with(call_text(call, "return"), "VK_ERROR"))
        return;
    // clang-format off
    switch (kind) {
    case CALL_CREATE_DEVICE:     create_device(reader, args); break;
    case CALL_CREATE_SET_LAYOUT: pipeline_table_create_set_layout(&reader->pipelines, args); break;
    case CALL_CREATE_LAYOUT:     pipeline_table_create_layout(&reader->pipelines, args); break;
    case CALL_CREATE_TEMPLATE:   create_template(reader, args); break;
    case CALL_CREATE_PIPELINES:  pipeline_table_create(&reader->pipelines, args); break;
    case CALL_DESTROY_PIPELINE:  pipeline_table_destroy(&reader->pipelines, args); break;
    case CALL_ALLOCATE_SETS:     set_table_allocate(&reader->sets, args); break;
    case CALL_FREE_SETS:         set_table_free(&reader->sets, args); break;
    case CALL_EMPTY_SET_POOL:    set_table_empty_pool(&reader->sets, args); break;
    case CALL_UPDATE_SETS:       update_sets(reader, args, set_table_update); break;
    case CALL_UPDATE_BY_TEMPLATE: update_sets(reader, args, set_table_update_by_template); break;
    case CALL_ALLOCATE_BUFFERS:  buffer_table_allocate(&reader->buffers, args); break;
    case CALL_FREE_BUFFERS:      buffer_table_free(&reader->buffers, args); break;
    case CALL_BEGIN_BUFFER:      begin_buffer(reader, args, call_number(call, "thread")); break;
    case CALL_END_BUFFER:        reader->recording = false; break;
    case CALL_RESET_BUFFER:      buffer_table_reset(&reader->buffers, args); break;
    case CALL_RESET_POOL:        buffer_table_reset_pool(&reader->buffers, args); break;
    case CALL_DESTROY_POOL:      buffer_table_destroy_pool(&reader->buffers, args); break;
    case CALL_SUBMIT:            submit(reader, args); break;
    case CALL_WAIT:              frames_synchronise(&reader->frames); break;
    case CALL_PRESENT:           present(reader, args); break;
    case CALL_ACQUIRE:           reader->has_swapchain = true; break;
    case CALL_DESTROY_DEVICE:    reader->shut_down = true; return;
    default:                     return;
    }
    // clang-format on
    reader->shut_down = false;
}

static void end_state(Reader *reader) {
    frames_start_first(&reader->frames);
    reader->has_loaded = reader->is_trimmed = true;
    reader->recording = false;
}

static void follow_record(Reader *reader, const cJSON *record) {
    const cJSON *call = call_member(record, "vkFunc");
    call = call ? call : call_member(record, "function");
    if (call)
        follow_call(reader, call);
    else if (call_is(call_member(record, "state"), "marker_type", "EndMarker"))
        end_state(reader);
    // Version 1 marks the end of each frame, also where a program ends it by other means than a present.
    else if (!reader->has_presents && !reader->has_marks &&
             call_is(call_member(record, "frame"), "marker_type", "EndMarker"))
        end_frame(reader);
}

static bool explain_no_frame(const Reader *reader, const FrameSeries *series, bool cut_off, Error *error) {
    uint32_t wanted = reader->frames.choice.frame;
    if (!reader->has_vulkan)
        return error_set(error, "%s",
                         reader->has_direct3d
                             ? "this is a capture of Direct3D 12; only Vulkan can be imported"
                             : "not a GFXReconstruct capture: it has no Vulkan calls");
    if (wanted > series->count && series->count)
        return error_set(error, "there is no frame %u: the capture has frames 1 to %" PRIu64 "%s", wanted,
                         series->count, cut_off ? ", and is then cut off" : "");
    if (wanted && series->count)
        return error_set(error, "frame %u draws nothing; without --frame, one that does is taken", wanted);
    if (cut_off)
        return error_set(error, "the capture is cut off before the end of any frame that draws");
    return error_set(error, "no frame of the capture submits a draw that the capture holds");
}

// `text_cut` is whether the text itself ended early, and `stopped` whether the rest was not read.
static bool import_frame(Reader *reader, bool text_cut, bool stopped, Imported *imported, Error *error) {
    Frames *frames = &reader->frames;
    bool presents = frames->presented.count > 0;
    bool unfinished = reader->recording ||
                      ((presents || reader->has_swapchain) && frames->presented.open.tally.of[TALLY_DRAWS]);
    bool cut_off = !stopped && (text_cut || (unfinished && !reader->shut_down));
    if (!cut_off)
        frames_synchronise(frames);
    const FrameSeries *series = cut_off && reader->has_swapchain ? &frames->presented : frames_series(frames);
    Picked picked = frames->choice.frame ? PICKED_BY_NUMBER : cut_off ? PICKED_AS_LAST : PICKED_AS_USUAL;
    const CapturedFrame *frame = picked == PICKED_AS_LAST ? &series->last : &series->chosen;
    if (!frame->tally.of[TALLY_DRAWS])
        return explain_no_frame(reader, series, cut_off, error);
    *imported = (Imported){
        .frame = frame->number,
        .frame_count = stopped ? 0 : series->count,
        .usual_frame = series->chosen.number,
        .picked = picked,
        .has_ends = presents,
        .lost_marks = reader->can_mark && !presents,
        .cut_off = cut_off,
        .has_push_templates = reader->has_push_templates,
        .start_is_guessed = frame->number == 1 && !reader->is_trimmed,
        .loading_draws = frame->loading_draws,
    };
    for (size_t i = 0; i < arrlenu(series->runs); i++)
        arrput(imported->runs, series->runs[i]);
    if (frames->choice.lists)
        return true;
    if (!listing_make(frame, imported, error))
        return error_prefix(error, "frame %" PRIu64, frame->number);
    replay_plan(imported, frame->calls, reader->names.names);
    return true;
}

bool capture_read(FILE *stream, FrameChoice choice, Imported *imported, Error *error) {
    *imported = (Imported){0};
    Reader reader = {.frames.choice = choice};
    for (size_t i = 0; i < COUNT_OF(call_rows); i++)
        call_names_know(&reader.names, call_rows[i].name, call_rows[i].kind);
    for (size_t i = 0; i < command_row_count; i++)
        call_names_know(&reader.names, command_rows[i].name, CALL_FIRST_COMMAND + (uint32_t)i);

    Records records = {.stream = stream, .skim = skim, .context = &reader};
    cJSON *record = NULL;
    bool read = true, stopped = false;
    while (!stopped && (read = records_next(&records, &record, error)) && record) {
        follow_record(&reader, record);
        cJSON_Delete(record);
        stopped = choice.frame && reader.frames.presented.count >= choice.frame;
    }
    read = read && import_frame(&reader, records.cut_off, stopped, imported, error);

    records_finish(&records);
    frames_finish(&reader.frames);
    buffer_table_finish(&reader.buffers);
    pipeline_table_finish(&reader.pipelines);
    set_table_finish(&reader.sets);
    call_names_finish(&reader.names);
    return read;
}
