// Each case is a process of the timeline, with a track for each thread and one for the GPU.
#include "base/containers.h"
#include "base/json_build.h"
#include "report/formats/writers.h"

#include <stdio.h>

static cJSON *add_event(cJSON *events, const char *phase, const char *name, size_t process, unsigned track) {
    cJSON *event = json_append_object(events);
    json_put(event, "name", json_text(name));
    json_put(event, "ph", json_text(phase));
    json_put(event, "pid", cJSON_CreateNumber((double)process));
    // Perfetto takes thread 0 for the idle one, and wants no number in two processes.
    json_put(event, "tid", cJSON_CreateNumber((double)process * 1000 + MIN(track, 999)));
    return event;
}

static void add_name(cJSON *events, const char *kind, size_t process, unsigned track, const char *name) {
    cJSON *event = add_event(events, "M", kind, process, track);
    json_put(json_put(event, "args", cJSON_CreateObject()), "name", json_text(name));
}

static void add_spans(cJSON *events, size_t process, const TraceSpan *spans, size_t count) {
    static const char *const names[] = {"logic", "prepare", "record", "submit", "wait", "GPU frame"};
    uint64_t origin_ns = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        origin_ns = MIN(origin_ns, spans[i].start_ns);
    bool named[LIMIT_THREADS + 1] = {0};
    for (const TraceSpan *span = spans; span < spans + count; span++) {
        bool *has_name = &named[MIN(span->track, LIMIT_THREADS)];
        if (!*has_name) {
            char name[32];
            snprintf(name, sizeof name, span->track ? "thread %u" : "thread %u (main)", span->track);
            add_name(events, "thread_name", process, span->track, span->track == TRACK_GPU ? "GPU" : name);
            *has_name = true;
        }
        cJSON *event = add_event(events, "X", names[MIN(span->kind, SPAN_GPU)], process, span->track);
        json_put(event, "ts", cJSON_CreateNumber((double)(span->start_ns - origin_ns) / 1000));
        // A nanosecond short, so that rounding cannot make neighbours overlap.
        uint64_t length_ns = span->end_ns - span->start_ns;
        json_put(event, "dur", cJSON_CreateNumber((double)(length_ns - (length_ns > 1)) / 1000));
        json_put(json_put(event, "args", cJSON_CreateObject()), "frame", cJSON_CreateNumber(span->frame));
    }
}

void format_trace(Stream *out, const FormatInput *input) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, "displayTimeUnit", json_text("ns"));
    cJSON *events = json_put(json, "traceEvents", cJSON_CreateArray());
    Entry *entries = grid_entries(&input->grid);
    for (size_t i = 0; i < arrlenu(entries); i++) {
        Blob blob = entries[i].measured->blobs[BLOB_TRACE];
        if (!blob.bytes)
            continue;
        char *name = grid_unique_name(&input->grid, &entries[i]);
        add_name(events, "process_name", i + 1, 0, name);
        free(name);
        add_spans(events, i + 1, blob.bytes, blob.size / sizeof(TraceSpan));
    }
    arrfree(entries);
    json_print_file(out, json);
}
