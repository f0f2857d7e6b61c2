#include "import/capture.h"

#include "base/containers.h"
#include "base/text.h"
#include "import/commands.h"
#include "import/listing.h"
#include "import/records.h"

#include <inttypes.h>
#include <string.h>

typedef enum {
    CALL_NONE,
    CALL_CREATE_SET_LAYOUT,
    CALL_CREATE_LAYOUT,
    CALL_CREATE_TEMPLATE,
    CALL_CREATE_PIPELINES,
    CALL_DESTROY_PIPELINE,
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
    {"vkCreateDescriptorSetLayout", CALL_CREATE_SET_LAYOUT},
    {"vkCreatePipelineLayout", CALL_CREATE_LAYOUT},
    {"vkCreateDescriptorUpdateTemplate", CALL_CREATE_TEMPLATE},
    {"vkCreateGraphicsPipelines", CALL_CREATE_PIPELINES},
    {"vkDestroyPipeline", CALL_DESTROY_PIPELINE},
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
    struct {
        const char *key;
        size_t value; // A CallKind.
    } * calls;
    PipelineTable pipelines;
    BufferTable buffers;
    Frames frames;
    bool has_vulkan, has_direct3d, has_swapchain, has_presents, has_push_templates;
    bool recording; // The latest call on a command buffer left it unfinished.
    bool shut_down;
} Reader;

// vkQueueSubmit2KHR is followed as vkQueueSubmit is.
static size_t kind_of(Reader *reader, const char *name) {
    char stem[64];
    size_t length = strnlen(name, sizeof stem - 1);
    while (length && (name[length - 1] < 'a' || name[length - 1] > 'z'))
        length--;
    memcpy(stem, name, length);
    stem[length] = 0;
    reader->has_vulkan |= !strncmp(name, "vk", 2);
    reader->has_direct3d |= !strncmp(name, "D3D12", 5);
    return shget(reader->calls, stem);
}

static bool is_wanted(void *reader, const char *name) {
    return kind_of(reader, name) != CALL_NONE;
}

static void submit_buffer(Reader *reader, Handle buffer) {
    frames_submit(&reader->frames, buffer, buffer_table_use(&reader->buffers, buffer));
}

static void submit(Reader *reader, const cJSON *args) {
    frames_start_submission(&reader->frames);
    for (const cJSON *info = call_items(args, "pSubmits"); info; info = info->next) {
        for (const cJSON *item = call_items(info, "pCommandBuffers"); item; item = item->next)
            submit_buffer(reader, call_value(item));
        for (const cJSON *item = call_items(info, "pCommandBufferInfos"); item; item = item->next)
            submit_buffer(reader, call_number(item, "commandBuffer"));
    }
    reader->recording = false;
    if (call_number(args, "fence"))
        frames_synchronise(&reader->frames);
}

static void create_template(Reader *reader, const cJSON *args) {
    reader->has_push_templates |=
        strstr(call_text(call_member(args, "pCreateInfo"), "templateType"), "PUSH") != NULL;
}

static void begin_buffer(Reader *reader, const cJSON *args, uint64_t thread) {
    frames_reuse_buffer(&reader->frames, call_number(args, "commandBuffer"));
    buffer_table_begin(&reader->buffers, args, thread);
    reader->recording = true;
}

static void follow_command(Reader *reader, const CommandRow *row, const cJSON *args) {
    CommandBuffer *buffer = buffer_table_open(&reader->buffers, call_number(args, "commandBuffer"));
    if (!buffer)
        return;
    row->follow(&(CapturedCommand){args, buffer, &reader->pipelines, &reader->buffers});
    reader->recording = true;
}

static void follow_call(Reader *reader, const cJSON *call) {
    size_t kind = kind_of(reader, call_text(call, "name"));
    const cJSON *args = call_member(call, "args");
    if (kind >= CALL_FIRST_COMMAND) {
        follow_command(reader, &command_rows[kind - CALL_FIRST_COMMAND], args);
        return;
    }
    // A present that finds its window changed still ends the frame.
    if (kind != CALL_PRESENT && text_starts_with(call_text(call, "return"), "VK_ERROR"))
        return;
    // clang-format off
    switch (kind) {
    case CALL_CREATE_SET_LAYOUT: pipeline_table_create_set_layout(&reader->pipelines, args); break;
    case CALL_CREATE_LAYOUT:     pipeline_table_create_layout(&reader->pipelines, args); break;
    case CALL_CREATE_TEMPLATE:   create_template(reader, args); break;
    case CALL_CREATE_PIPELINES:  pipeline_table_create(&reader->pipelines, args); break;
    case CALL_DESTROY_PIPELINE:  pipeline_table_destroy(&reader->pipelines, args); break;
    case CALL_ALLOCATE_BUFFERS:  buffer_table_allocate(&reader->buffers, args); break;
    case CALL_FREE_BUFFERS:      buffer_table_free(&reader->buffers, args); break;
    case CALL_BEGIN_BUFFER:      begin_buffer(reader, args, call_number(call, "thread")); break;
    case CALL_END_BUFFER:        reader->recording = false; break;
    case CALL_RESET_BUFFER:      buffer_table_reset(&reader->buffers, args); break;
    case CALL_RESET_POOL:        buffer_table_reset_pool(&reader->buffers, args); break;
    case CALL_DESTROY_POOL:      buffer_table_destroy_pool(&reader->buffers, args); break;
    case CALL_SUBMIT:            submit(reader, args); break;
    case CALL_WAIT:              frames_synchronise(&reader->frames); break;
    case CALL_PRESENT:           frames_present(&reader->frames); reader->has_presents = true; break;
    case CALL_ACQUIRE:           reader->has_swapchain = true; break;
    case CALL_DESTROY_DEVICE:    reader->shut_down = true; return;
    default:                     return;
    }
    // clang-format on
    reader->shut_down = false;
}

static void follow_record(Reader *reader, const cJSON *record) {
    const cJSON *call = call_member(record, "vkFunc");
    call = call ? call : call_member(record, "function");
    if (call)
        follow_call(reader, call);
    // Version 1 marks the end of each frame, also where a program ends it by other means than a present.
    else if (!reader->has_presents && call_is(call_member(record, "frame"), "marker_type", "EndMarker"))
        frames_present(&reader->frames);
}

static bool explain_no_frame(const Reader *reader, const FrameSeries *series, bool cut_off, Error *error) {
    uint32_t wanted = reader->frames.wanted;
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
    Picked picked = frames->wanted ? PICKED_BY_NUMBER : cut_off ? PICKED_AS_LAST : PICKED_AS_USUAL;
    const CapturedFrame *frame = picked == PICKED_AS_LAST ? &series->last : &series->chosen;
    if (!frame->tally.of[TALLY_DRAWS])
        return explain_no_frame(reader, series, cut_off, error);
    *imported = (Imported){
        .frame = frame->number,
        .frame_count = stopped ? 0 : series->count,
        .usual_frame = series->chosen.number,
        .picked = picked,
        .presents = presents,
        .cut_off = cut_off,
        .has_push_templates = reader->has_push_templates,
        .loading_draws = frame->loading_draws,
    };
    return listing_make(frame, imported, error) || error_prefix(error, "frame %" PRIu64, frame->number);
}

bool capture_read(FILE *stream, uint32_t frame, Imported *imported, Error *error) {
    *imported = (Imported){0};
    Reader reader = {.frames.wanted = frame};
    for (size_t i = 0; i < COUNT_OF(call_rows); i++)
        shput(reader.calls, call_rows[i].name, call_rows[i].kind);
    for (size_t i = 0; i < command_row_count; i++)
        shput(reader.calls, command_rows[i].name, CALL_FIRST_COMMAND + i);

    Records records = {.stream = stream, .wanted = is_wanted, .context = &reader};
    cJSON *record = NULL;
    bool read = true, stopped = false;
    while (!stopped && (read = records_next(&records, &record, error)) && record) {
        follow_record(&reader, record);
        cJSON_Delete(record);
        stopped = frame && reader.frames.presented.count == frame;
    }
    read = read && import_frame(&reader, records.cut_off, stopped, imported, error);

    records_finish(&records);
    frames_finish(&reader.frames);
    buffer_table_finish(&reader.buffers);
    pipeline_table_finish(&reader.pipelines);
    shfree(reader.calls);
    return read;
}
