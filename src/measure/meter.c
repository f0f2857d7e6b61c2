#include "measure/meter.h"

#include "base/memory.h"
#include "draw/traffic.h"
#include "measure/picture_check.h"
#include "measure/timing.h"
#include "platform/clock.h"
#include "platform/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct Meter {
    Gpu *gpu;
    PictureChecker checker;
    void (*alive)(void);
    uint32_t cores;
    bool warm;
};

bool meter_list_devices(DeviceInfo **devices, Error *error) {
    return gpu_list(devices, error);
}

ExitCode meter_open(Meter **meter, const char *device, bool validate, void (*alive)(void), Error *error) {
    Gpu *gpu;
    ExitCode code =
        gpu_open(&gpu, (GpuRequest){.device = device, .validate = validate, .alive = alive}, error);
    if (code != EXIT_DONE)
        return code;
    *meter = memory_alloc(1, sizeof **meter);
    **meter = (Meter){.gpu = gpu, .checker.gpu = gpu, .alive = alive, .cores = host_usable_cores()};
    return EXIT_DONE;
}

const DeviceInfo *meter_device(const Meter *meter) {
    return gpu_info(meter->gpu);
}

bool meter_close(Meter *meter, Error *error) {
    Gpu *gpu = meter->gpu;
    picture_checker_finish(&meter->checker);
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
    uint32_t passes = renderer_object_passes(loop->renderer);
    sample->traffic =
        (Traffic){traffic_on_tiler(options, &census, passes), traffic_on_immediate(options, &census, passes)};
}

// The case's own order and depth test, with nothing that would alter the numbers on their way out.
static Blob screenshot_of_view(Gpu *gpu, const Case *spec, View view) {
    Case viewed = case_copy(spec);
    Options *options = &viewed.options;
    options->msaa = 1;
    options->resolve = RESOLVE_IN_PASS;
    options->shading = SHADING_FORWARD;
    options->color_load = COLOR_LOAD_CLEAR;
    Pixels pixels = picture_render(gpu, &viewed, view);
    pixels_paint_view(pixels, view);
    Blob png = pixels_png(pixels);
    free(pixels.rgba);
    case_finish(&viewed);
    return png;
}

static bool measure(Meter *meter, const Case *spec, const MeterPlan *plan, Sample *sample) {
    const Options *options = &spec->options;
    uint64_t start_ns = clock_now_ns();
    Scene *scene = scene_create(spec);
    meter->alive();
    Renderer *renderer = renderer_create(meter->gpu, spec, scene, VIEW_SCENE);
    double setup_ms = ms_from_ns(clock_now_ns() - start_ns);

    FrameLoop loop = {.renderer = renderer,
                      .scene = scene,
                      .options = options,
                      .alive = meter->alive,
                      .fps_cap = plan->fps_cap};
    timing_run(&loop, plan, !meter->warm, sample);
    meter->warm = true;
    sample->metrics[METRIC_SETUP] = setup_ms;
    sample->peak_resident_bytes = host_peak_resident_bytes();
    count_frame(&loop, sample);
    frame_loop_finish(&loop);

    Pixels pixels = {0};
    if (plan->verify || plan->screenshot || plan->thumbnail)
        pixels = picture_take(renderer, scene, options, loop.next_frame);
    Picture *picture = &sample->picture;
    *picture = (Picture){.checked = plan->verify,
                         .hash = plan->verify ? pixels_hash(pixels) : 0,
                         .overdraw = NAN,
                         .difference = NAN};
    bool right = !plan->verify || picture_count(renderer, scene, options, pixels, picture, &sample->reason);
    renderer_destroy(renderer);
    scene_destroy(scene);
    meter->alive();
    right = right && (!plan->verify ||
                      picture_compare(&meter->checker, spec, plan->force, pixels, picture, &sample->reason));
    if (plan->screenshot)
        sample->blobs[BLOB_SCREENSHOT] =
            plan->view == VIEW_SCENE ? pixels_png(pixels) : screenshot_of_view(meter->gpu, spec, plan->view);
    if (plan->thumbnail)
        sample->blobs[BLOB_THUMBNAIL] = pixels_thumbnail(pixels);
    free(pixels.rgba);
    return gpu_was_valid(&sample->reason) && right;
}

void meter_measure(Meter *meter, const Case *spec, const MeterPlan *plan, Sample *sample) {
    Case resolved = frame_loop_resolve(meter->gpu, spec, meter->cores, plan->fps_cap > 0);
    *sample = (Sample){.status = STATUS_SKIPPED, .options = resolved.options};
    if (case_is_possible(&resolved, &sample->reason) &&
        gpu_supports(meter->gpu, &resolved, plan->screenshot ? plan->view : VIEW_SCENE, plan->force,
                     &sample->reason))
        sample->status = measure(meter, &resolved, plan, sample) ? STATUS_OK : STATUS_FAILED;
    case_finish(&resolved);
}
