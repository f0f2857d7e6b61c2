#include "measure/timeline.h"

#include "base/containers.h"

void timeline_init(Timeline *timeline, Renderer *renderer, uint32_t threads) {
    *timeline = (Timeline){.threads = threads,
                           .thread_times = frame_commands_watch_threads(renderer_commands(renderer))};
}

static void add(Timeline *timeline, uint32_t frame, uint32_t track, SpanKind kind, uint64_t start_ns,
                uint64_t end_ns) {
    if (frame < TIMELINE_FRAMES && end_ns > start_ns)
        arrput(timeline->spans, ((TraceSpan){start_ns, end_ns, frame, (uint16_t)track, (uint16_t)kind}));
}

void timeline_add_cpu(Timeline *timeline, uint32_t frame, uint64_t start_ns, CpuTimes times) {
    if (frame >= TIMELINE_FRAMES)
        return;
    timeline->submit_start_ns[frame] = times.recorded_ns;
    add(timeline, frame, 0, SPAN_LOGIC, start_ns, times.start_ns);
    add(timeline, frame, 0, SPAN_PREPARE, times.start_ns, times.prepared_ns);
    add(timeline, frame, 0, SPAN_RECORD, times.prepared_ns, times.recorded_ns);
    add(timeline, frame, 0, SPAN_SUBMIT, times.recorded_ns, times.submitted_ns);
    for (uint32_t thread = 1; thread < timeline->threads; thread++) {
        Interval interval = timeline->thread_times[thread];
        // A replayed frame leaves the times of an earlier one.
        if (interval.start_ns >= times.prepared_ns)
            add(timeline, frame, thread, SPAN_RECORD, interval.start_ns, interval.end_ns);
    }
}

void timeline_add_wait(Timeline *timeline, uint32_t frame, uint64_t start_ns, uint64_t wait_ns) {
    add(timeline, frame, 0, SPAN_WAIT, start_ns, start_ns + wait_ns);
}

void timeline_add_gpu(Timeline *timeline, uint32_t frame, GpuTimes times) {
    if (frame >= TIMELINE_FRAMES)
        return;
    double offset_ns = (double)timeline->submit_start_ns[frame] - times.span.start_ns;
    timeline->gpu_offset_ns = MAX(timeline->gpu_offset_ns, offset_ns);
    add(timeline, frame, TRACK_GPU, SPAN_GPU, (uint64_t)times.span.start_ns,
        (uint64_t)(times.span.start_ns + times.span.ns));
}

Blob timeline_finish(Timeline *timeline) {
    size_t count = arrlenu(timeline->spans);
    TraceSpan *spans = memory_copy(timeline->spans, count, sizeof *spans);
    uint64_t gpu_free_ns = 0;
    for (TraceSpan *span = spans; span < spans + count; span++)
        if (span->track == TRACK_GPU) {
            span->start_ns = MAX(span->start_ns + (uint64_t)timeline->gpu_offset_ns, gpu_free_ns);
            span->end_ns = gpu_free_ns =
                MAX(span->end_ns + (uint64_t)timeline->gpu_offset_ns, span->start_ns);
        }
    arrfree(timeline->spans);
    return (Blob){spans, count * sizeof *spans};
}
