#include "measure/frame_loop.h"

#include "base/memory.h"
#include "platform/clock.h"

// A paced loop still shows the parent that it lives.
#define LONGEST_SLEEP_NS 200000000U

Case frame_loop_resolve(const Gpu *gpu, const Case *spec, uint32_t cores, bool paced) {
    Case resolved = case_copy(spec);
    if (paced && spec->options.wake == WAKE_AUTO)
        case_set(&resolved, "wake", "sleep", &(Error){""});
    case_resolve(&resolved);
    case_resolve_for_machine(&resolved, cores, gpu_info(gpu)->type == DEVICE_SOFTWARE);
    return resolved;
}

void frame_loop_finish(FrameLoop *loop) {
    for (size_t i = 0; i < METRIC_COUNT; i++)
        frame_times_clear(&loop->times[i]);
}

void frame_loop_restart(FrameLoop *loop) {
    frame_loop_finish(loop);
    loop->first_kept = loop->next_frame;
    loop->worst_frame_ms = 0;
    loop->kept_from_ns = loop->step_end_ns = loop->due_ns = clock_now_ns();
}

static uint64_t retire(FrameLoop *loop) {
    GpuTimes gpu = renderer_retire(loop->renderer);
    uint32_t frame = loop->next_retired++;
    if (!frame)
        loop->first_frame_ms = ms_from_ns(clock_now_ns() - loop->first_start_ns);
    if (gpu.fault)
        loop->gpu_fault = gpu.fault;
    else if (frame >= loop->first_kept)
        frame_times_add(&loop->times[METRIC_GPU], gpu.gpu_ns / 1e6);
    if (loop->timeline && !gpu.fault)
        timeline_add_gpu(loop->timeline, frame, gpu);
    return gpu.wait_ns;
}

static void pace(FrameLoop *loop) {
    uint64_t period_ns = (uint64_t)(1e9 / loop->fps_cap), now_ns = clock_now_ns();
    // A late frame is not made up for by rushing the next ones.
    loop->due_ns = MAX(loop->due_ns + period_ns, now_ns);
    for (; now_ns < loop->due_ns; now_ns = clock_now_ns()) {
        clock_sleep_until(MIN(loop->due_ns, now_ns + LONGEST_SLEEP_NS));
        loop->alive();
    }
}

void frame_loop_step(FrameLoop *loop) {
    uint32_t frame = loop->next_frame++;
    uint64_t start_ns = loop->step_end_ns;
    scene_move(loop->scene, frame);
    if (loop->options->logic_ms > 0)
        for (uint64_t from_ns = clock_now_ns();
             ms_from_ns(clock_now_ns() - from_ns) < loop->options->logic_ms;)
            continue;
    CpuTimes cpu = renderer_submit(loop->renderer, frame);
    if (!frame) {
        loop->first_start_ns = start_ns;
        renderer_counts(loop->renderer, loop->counts);
    }
    if (loop->timeline)
        timeline_add_cpu(loop->timeline, frame, start_ns, cpu);
    // The first frame is timed to its completion, so nothing may come in between.
    bool waits = !frame || renderer_in_flight(loop->renderer) == loop->options->frames_in_flight;
    uint64_t wait_ns = waits ? retire(loop) : 0;
    if (loop->timeline && waits)
        timeline_add_wait(loop->timeline, frame, cpu.submitted_ns, wait_ns);

    FrameTimes *times = loop->times;
    frame_times_add(&times[METRIC_PREPARE], ms_from_ns(cpu.prepared_ns - cpu.start_ns));
    if (renderer_sorts(loop->renderer))
        frame_times_add(&times[METRIC_SORT], ms_from_ns(cpu.sort_ns));
    frame_times_add(&times[METRIC_RECORD], ms_from_ns(cpu.recorded_ns - cpu.prepared_ns));
    frame_times_add(&times[METRIC_SUBMIT], ms_from_ns(cpu.submitted_ns - cpu.recorded_ns));
    frame_times_add(&times[METRIC_CPU], ms_from_ns(cpu.submitted_ns - cpu.start_ns));
    frame_times_add(&times[METRIC_WAIT], ms_from_ns(wait_ns));
    loop->alive();
    if (loop->fps_cap > 0)
        pace(loop);
    loop->step_end_ns = clock_now_ns();
    double frame_ms = ms_from_ns(loop->step_end_ns - start_ns);
    frame_times_add(&times[METRIC_FRAME], frame_ms);
    loop->worst_frame_ms = MAX(loop->worst_frame_ms, frame_ms);
}

void frame_loop_drain(FrameLoop *loop) {
    while (renderer_in_flight(loop->renderer)) {
        retire(loop);
        loop->alive();
    }
}
