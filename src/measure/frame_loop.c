#include "measure/frame_loop.h"

#include "base/memory.h"
#include "platform/clock.h"
#include "scene/build.h"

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

FrameLoop frame_loop_create(Resources *resources, const Case *spec, void (*alive)(void)) {
    FrameLoop loop = {.scene = scene_create(spec), .options = &spec->options, .alive = alive};
    alive();
    loop.renderer = renderer_create(resources, spec, loop.scene, VIEW_SCENE);
    // A core that spins takes power from a GPU on the same chip.
    loop.polls = spec->options.wake == WAKE_SPIN && gpu_info(resources->gpu)->type == DEVICE_DISCRETE;
    return loop;
}

void frame_loop_destroy(FrameLoop *loop) {
    frame_loop_forget(loop);
    renderer_destroy(loop->renderer);
    scene_destroy(loop->scene);
}

void frame_loop_forget(FrameLoop *loop) {
    for (size_t i = 0; i < METRIC_COUNT; i++)
        frame_times_clear(&loop->times[i]);
    loop->kept = loop->bad_timestamps = 0;
}

void frame_loop_resume(FrameLoop *loop, bool keep) {
    loop->first_kept = keep ? loop->next_frame : UINT32_MAX;
    loop->kept_before = loop->kept;
    loop->step_end_ns = loop->due_ns = clock_now_ns();
}

bool frame_loop_has_gpu_time(const FrameLoop *loop) {
    return loop->bad_timestamps <= loop->times[METRIC_GPU].seen;
}

void frame_loop_add_cpu(const FrameLoop *loop, CpuTimes cpu, FrameTimes *times) {
    frame_times_add(&times[METRIC_PREPARE], ms_from_ns(cpu.prepared_ns - cpu.start_ns));
    if (renderer_sorts(loop->renderer))
        frame_times_add(&times[METRIC_SORT], ms_from_ns(cpu.sort_ns));
    frame_times_add(&times[METRIC_RECORD], ms_from_ns(cpu.recorded_ns - cpu.prepared_ns));
    frame_times_add(&times[METRIC_SUBMIT], ms_from_ns(cpu.submitted_ns - cpu.recorded_ns - cpu.wait_ns));
    frame_times_add(&times[METRIC_CPU], ms_from_ns(cpu.submitted_ns - cpu.start_ns - cpu.wait_ns));
}

void frame_loop_discount_gpu(CpuTimes *cpu, GpuTimes gpu) {
    // What is already known to have gone to the GPU lies within the GPU's time.
    if (frame_span_was_waited_for(gpu.span, gpu.was_complete, cpu->submitted_ns - cpu->recorded_ns))
        cpu->wait_ns = MAX(cpu->wait_ns, (uint64_t)gpu.span.ns);
}

static GpuTimes retire(FrameLoop *loop) {
    GpuTimes gpu = renderer_retire(loop->renderer, loop->polls);
    uint32_t frame = loop->next_retired++;
    if (!frame)
        loop->first_frame_ms = ms_from_ns(clock_now_ns() - loop->first_start_ns);
    if (frame < loop->first_kept)
        return gpu;
    if (gpu.span.fault) {
        loop->gpu_fault = gpu.span.fault;
        loop->bad_timestamps++;
        return gpu;
    }
    frame_times_add(&loop->times[METRIC_GPU], gpu.span.ns / 1e6);
    if (loop->timeline)
        timeline_add_gpu(loop->timeline, loop->kept_before + frame - loop->first_kept, gpu);
    return gpu;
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

static void keep_frame(FrameLoop *loop, uint64_t start_ns, CpuTimes cpu, uint64_t wait_ns) {
    frame_loop_add_cpu(loop, cpu, loop->times);
    frame_times_add(&loop->times[METRIC_WAIT], ms_from_ns(cpu.wait_ns + wait_ns));
    frame_times_add(&loop->times[METRIC_FRAME], ms_from_ns(loop->step_end_ns - start_ns));
    loop->kept++;
}

void frame_loop_step(FrameLoop *loop) {
    uint32_t frame = loop->next_frame++;
    bool keeps = frame >= loop->first_kept;
    // Measured frames count from the first of them, however many came before.
    uint32_t pose = loop->is_animated ? frame : (keeps ? loop->kept : frame) % VARY_PERIOD_FRAMES;
    uint64_t start_ns = loop->step_end_ns;
    scene_move(loop->scene, pose);
    if (loop->options->logic_ms > 0)
        for (uint64_t from_ns = clock_now_ns();
             ms_from_ns(clock_now_ns() - from_ns) < loop->options->logic_ms;)
            continue;
    CpuTimes cpu = renderer_submit(loop->renderer, pose);
    if (!frame) {
        loop->first_start_ns = start_ns;
        frame_commands_counts(renderer_commands(loop->renderer), loop->counts);
    }
    if (keeps && loop->timeline)
        timeline_add_cpu(loop->timeline, loop->kept, start_ns, cpu);
    // The first frame is timed to its completion, so nothing may come in between.
    bool waits = !frame || renderer_in_flight(loop->renderer) == loop->options->frames_in_flight;
    GpuTimes gpu = waits ? retire(loop) : (GpuTimes){0};
    if (loop->options->frames_in_flight == 1)
        frame_loop_discount_gpu(&cpu, gpu);
    if (keeps && loop->timeline)
        timeline_add_wait(loop->timeline, loop->kept, cpu.submitted_ns, gpu.wait_ns);
    loop->alive();
    if (loop->fps_cap > 0)
        pace(loop);
    loop->step_end_ns = clock_now_ns();
    loop->worst_of_all_ms = MAX(loop->worst_of_all_ms, ms_from_ns(loop->step_end_ns - start_ns));
    if (keeps)
        keep_frame(loop, start_ns, cpu, gpu.wait_ns);
}

void frame_loop_drain(FrameLoop *loop) {
    while (renderer_in_flight(loop->renderer)) {
        retire(loop);
        loop->alive();
    }
}
