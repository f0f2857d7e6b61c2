#include "measure/meter.h"

#include "base/memory.h"
#include "draw/traffic.h"
#include "measure/call_timing.h"
#include "measure/counting.h"
#include "measure/picture_check.h"
#include "measure/timing.h"
#include "platform/callgrind.h"
#include "platform/clock.h"
#include "platform/host.h"
#include "platform/process.h"
#include "render/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// What a meter may keep of its cases: this much, or half of what it started with.
enum { LEFTOVER_BYTES = 32 << 20 };

struct Meter {
    Gpu *gpu;
    Resources *resources;
    Fixtures *fixtures; // NULL until the first call.
    PictureChecker checker;
    void (*alive)(void);
    CoreList cores;
    bool warm;
    ResidentMemory at_start;

    // Of the case under way.
    Case spec; // Resolved.
    MeterPlan plan;
    Sample sample;
    // Of a frame.
    FrameLoop loop;
    Timing timing;
    double setup_ms;
    // Of a call.
    CallBatches *batches;
    CallTiming *call_timing;
};

bool meter_list_devices(DeviceInfo **devices, Error *error) {
    return gpu_list(devices, error);
}

FeatureSet meter_features(const Case *spec, View view) {
    Case resolved = case_copy(spec);
    case_resolve(&resolved);
    // Statistics serve only the picture check, but a round without one must get the same device.
    FeatureSet features =
        (spec->call ? catalogue_find(spec->label).features : support_features(&resolved, view)) |
        FEATURE(STATISTICS);
    case_finish(&resolved);
    return features;
}

FeatureSet meter_shared_features(const Case *cases, size_t count, View view) {
    FeatureSet features = 0;
    for (size_t i = 0; i < count; i++)
        features |= meter_features(&cases[i], view);
    return features & ~features_that_alter_drivers();
}

ExitCode meter_open(Meter **meter, const char *device, const MeterSetup *setup, void (*alive)(void),
                    Error *error) {
    // Before the driver starts its own threads.
    cores_confine(&setup->cores);
    host_steady_allocator();
    Gpu *gpu;
    GpuRequest request = {.device = device,
                          .validate = setup->validate,
                          .features = setup->features,
                          .alive = alive,
                          .peers = setup->peers,
                          .stub_driver = *setup->stub_driver ? setup->stub_driver : NULL};
    ExitCode code = gpu_open(&gpu, request, error);
    if (code != EXIT_DONE)
        return code;
    Resources *resources = resources_create(gpu);
    *meter = memory_alloc(1, sizeof **meter);
    **meter = (Meter){.gpu = gpu,
                      .resources = resources,
                      .checker.resources = resources,
                      .alive = alive,
                      .cores = setup->cores,
                      .at_start = host_resident_memory()};
    return EXIT_DONE;
}

const DeviceInfo *meter_device(const Meter *meter) {
    return gpu_info(meter->gpu);
}

static bool is_stub(const Meter *meter) {
    return meter_device(meter)->type == DEVICE_STUB;
}

bool meter_close(Meter *meter, Error *error) {
    Gpu *gpu = meter->gpu;
    picture_checker_finish(&meter->checker);
    resources_destroy(meter->resources);
    batches_destroy_fixtures(meter->fixtures);
    free(meter);
    return gpu_close(gpu, error);
}

static void count_frame(const FrameLoop *loop, Sample *sample) {
    const Options *options = loop->options;
    Census census = census_take(loop->scene, options, 0);
    memcpy(sample->counts, loop->counts, sizeof sample->counts);
    sample->counts[COUNT_OBJECTS] = census.objects;
    sample->counts[COUNT_TRIANGLES] =
        census.triangles + options->backdrop + (options->shading != SHADING_FORWARD);
    uint32_t passes = frame_commands_object_passes(renderer_commands(loop->renderer));
    sample->traffic =
        (Traffic){traffic_on_tiler(options, &census, passes), traffic_on_immediate(options, &census, passes)};
}

// The case's own order and depth test, with nothing that would alter the numbers on their way out.
static Blob screenshot_of_view(Resources *resources, const Case *spec, View view) {
    Case viewed = case_copy(spec);
    Options *options = &viewed.options;
    options->msaa = 1;
    options->resolve = RESOLVE_IN_PASS;
    options->shading = SHADING_FORWARD;
    options->color_load = COLOR_LOAD_CLEAR;
    Pixels pixels = picture_render(resources, &viewed, view);
    pixels_paint_view(pixels, view);
    Blob png = pixels_png(pixels);
    free(pixels.rgba);
    case_finish(&viewed);
    return png;
}

static bool begin_frame(Meter *meter, Error *reason) {
    const MeterPlan *plan = &meter->plan;
    if (!case_is_possible(&meter->spec, reason) ||
        !support_check(meter->gpu, &meter->spec, plan->screenshot ? plan->view : VIEW_SCENE, plan->force,
                       reason))
        return false;
    uint64_t start_ns = clock_now_ns();
    meter->loop = frame_loop_create(meter->resources, &meter->spec, meter->alive);
    meter->setup_ms = ms_from_ns(clock_now_ns() - start_ns);
    meter->loop.fps_cap = plan->fps_cap;
    meter->timing = (Timing){.loop = &meter->loop, .plan = plan, .cores = &meter->cores};
    if (callgrind_is_running())
        counting_frames(&meter->loop, plan, &meter->sample);
    else
        timing_start(&meter->timing, meter_device(meter)->type, !meter->warm);
    return true;
}

static bool begin_call(Meter *meter, Error *reason) {
    CallEntry entry = catalogue_find(meter->spec.label);
    const Options *options = &meter->spec.options;
    if (!batches_are_possible(meter->gpu, &entry, options->threads, reason))
        return false;
    meter->batches = batches_create(meter->gpu, &meter->fixtures, entry.call, options->threads);
    if (callgrind_is_running())
        counting_calls(meter->batches, &meter->plan, meter->alive, &meter->sample);
    else
        meter->call_timing = call_timing_start((CallTimingSetup){meter->batches, options, &meter->plan,
                                                                 &meter->cores, meter->alive, !meter->warm});
    return true;
}

bool meter_begin_case(Meter *meter, const Case *spec, const MeterPlan *plan) {
    meter->spec = frame_loop_resolve(meter->gpu, spec, host_usable_among(&meter->cores), plan->fps_cap > 0);
    meter->plan = *plan;
    if (is_stub(meter))
        meter->plan.verify = meter->plan.screenshot = meter->plan.thumbnail = false;
    meter->sample = (Sample){.options = meter->spec.options};
    bool begun = (spec->call ? begin_call : begin_frame)(meter, &meter->sample.reason);
    meter->sample.status = begun ? STATUS_OK : STATUS_SKIPPED;
    meter->warm |= begun;
    return begun;
}

bool meter_take_turn(Meter *meter, uint32_t turn) {
    if (meter->call_timing)
        call_timing_take_turn(meter->call_timing, turn);
    bool over = meter->spec.call || callgrind_is_running() || timing_take_turn(&meter->timing, turn);
    uint64_t resident_bytes = host_resident_memory().bytes;
    meter->sample.peak_resident_bytes = MAX(meter->sample.peak_resident_bytes, resident_bytes);
    return over;
}

// Destroys the frame loop, since a reference picture needs a renderer of its own.
static bool take_pictures(Meter *meter, Sample *sample) {
    const Case *spec = &meter->spec;
    const MeterPlan *plan = &meter->plan;
    FrameLoop *loop = &meter->loop;
    Pixels pixels = {0};
    if (plan->verify || plan->screenshot || plan->thumbnail)
        pixels = picture_take(loop->renderer, loop->scene, loop->options, loop->next_frame);
    Picture *picture = &sample->picture;
    *picture = (Picture){.checked = plan->verify,
                         .hash = plan->verify ? pixels_hash(pixels) : 0,
                         .overdraw = NAN,
                         .difference = NAN};
    bool right = !plan->verify ||
                 picture_count(loop->renderer, loop->scene, loop->options, pixels, picture, &sample->reason);
    frame_loop_destroy(loop);
    meter->alive();
    right = right && (!plan->verify ||
                      picture_compare(&meter->checker, spec, plan->force, pixels, picture, &sample->reason));
    if (plan->screenshot)
        sample->blobs[BLOB_SCREENSHOT] = plan->view == VIEW_SCENE
                                             ? pixels_png(pixels)
                                             : screenshot_of_view(meter->resources, spec, plan->view);
    if (plan->thumbnail)
        sample->blobs[BLOB_THUMBNAIL] = pixels_thumbnail(pixels);
    free(pixels.rgba);
    return right;
}

// Caches, the heap and the driver's own pools all keep memory, and only the end of the process frees it all.
static bool has_leftovers(const Meter *meter) {
    host_release_free_memory();
    uint64_t allowed = meter->at_start.own_bytes + MAX(LEFTOVER_BYTES, meter->at_start.bytes / 2);
    // The leak checker holds on to what was freed.
    return !PROCESS_CHECKS_LEAKS && host_resident_memory().own_bytes > allowed;
}

void meter_peek_case(const Meter *meter, Sample *sample) {
    *sample = meter->sample;
    if (meter->call_timing) {
        call_timing_summarise(meter->call_timing, sample);
    } else if (!callgrind_is_running()) {
        timing_summarise(&meter->timing, sample);
        sample->metrics[METRIC_SETUP] = meter->setup_ms;
    }
    if (!meter->spec.call)
        count_frame(&meter->loop, sample);
    if (is_stub(meter))
        sample_keep_cpu_figures(sample, STUB_REASON);
}

// Each gives whether the device did what it was asked.
static bool end_frame(Meter *meter, Sample *sample) {
    sample->blobs[BLOB_TRACE] = timing_finish(&meter->timing);
    meter->alive();
    return take_pictures(meter, sample);
}

static bool end_call(Meter *meter, Sample *sample) {
    if (meter->call_timing)
        call_timing_finish(meter->call_timing);
    meter->call_timing = NULL;
    bool right = !meter->plan.verify || batches_verify(meter->batches, &sample->reason);
    batches_destroy(meter->batches);
    return right;
}

void meter_end_case(Meter *meter, Sample *sample) {
    *sample = meter->sample;
    if (sample->status == STATUS_OK) {
        meter_peek_case(meter, sample);
        bool right = (meter->spec.call ? end_call : end_frame)(meter, sample);
        if (!gpu_was_valid(&sample->reason) || !right)
            sample->status = STATUS_FAILED;
        // A count must not depend on how much memory is in use. Calls are too many for a process each.
        sample->left_memory = callgrind_is_running() ? !meter->spec.call : has_leftovers(meter);
    }
    case_finish(&meter->spec);
}
