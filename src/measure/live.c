#include "measure/live.h"

#include "base/memory.h"
#include "base/text.h"
#include "measure/caption.h"
#include "measure/frame_loop.h"
#include "measure/meter.h"
#include "options/value.h"
#include "platform/clock.h"
#include "platform/host.h"
#include "render/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define REFRESH_MS 500
#define HIDDEN_NAP_NS 50000000U
#define KEYS "keys: p pattern, t threads, s sort, i instancing, + - draws, n next case, q quit"

enum { WIDEST_WINDOW = 1280 };

typedef struct {
    const Settings *settings;
    const Case *cases;
    size_t case_count, case_number;
    Window *window;
    Gpu *gpu;
    Resources *resources;
    Presenter *presenter;
    uint64_t start_ns, frames;
    bool has_figures; // Of the case shown.

    Case wanted, shown; // Unresolved and resolved.
    FrameLoop loop;
    Error figures, notice; // The notice says why the last key changed nothing.
    Caption caption;
    bool caption_changed;
} Live;

static void do_nothing(void) {
}

static ValueText value_of(const Case *spec, const char *name) {
    return option_text(option_find(option_table, option_count, name), &spec->groups[0].options);
}

static char *describe(const Case *spec) {
    return text_format("%s%spattern=%s draws=%u threads=%u sort=%s instancing=%s",
                       spec->label ? spec->label : "", spec->label ? ": " : "",
                       value_of(spec, "pattern").text, spec->options.draws, spec->options.threads,
                       value_of(spec, "sort").text, value_of(spec, "instancing").text);
}

static void update_caption(Live *live) {
    char *what = describe(&live->shown);
    char *title = text_format("dcbench: %s | %s", what, live->figures.text);
    char *lines =
        text_format("%s\n%s\n%s", what, live->figures.text, *live->notice.text ? live->notice.text : KEYS);
    utf8_make_printable(title, false);
    window_set_title(live->window, title);
    caption_paint(&live->caption, lines);
    live->caption_changed = true;
    free(lines);
    free(title);
    free(what);
}

static void restart_figures(Live *live) {
    frame_loop_forget(&live->loop);
    frame_loop_resume(&live->loop, true);
}

static void update_figures(Live *live) {
    const FrameLoop *loop = &live->loop;
    double gpu_ms = frame_loop_has_gpu_time(loop) ? frame_times_typical(&loop->times[METRIC_GPU], 0, 1) : NAN;
    char *gpu = isnan(gpu_ms) ? text_copy("unknown") : text_format("%.3f ms", gpu_ms);
    bool capped = presenter_is_capped(live->presenter) || loop->fps_cap > 0;
    error_format(&live->figures, "%llu draw calls, CPU submit %.3f ms, GPU %s, %.1f FPS%s%s",
                 (unsigned long long)loop->counts[COUNT_DRAW_CALLS],
                 frame_times_typical(&loop->times[METRIC_CPU], 0, 1), gpu,
                 1000 / frame_times_mean(&loop->times[METRIC_FRAME], 0, 1), capped ? " (capped)" : "",
                 gpu_info(live->gpu)->type == DEVICE_SOFTWARE ? ", software device" : "");
    free(gpu);
    live->has_figures = true;
    update_caption(live);
    restart_figures(live);
}

static void stop_case(Live *live) {
    if (!live->loop.renderer)
        return;
    if (!live->has_figures && live->loop.kept)
        update_figures(live);
    char *what = describe(&live->shown);
    utf8_make_printable(what, false);
    if (live->loop.next_frame)
        printf("%s: %s\n", what, live->figures.text);
    fflush(stdout);
    free(what);
    presenter_wait(live->presenter);
    frame_loop_destroy(&live->loop);
    case_finish(&live->shown);
    case_finish(&live->wanted);
}

// Takes the case. One that cannot run leaves things as they are.
static bool start_case(Live *live, Case wanted, Error *reason) {
    Case resolved = frame_loop_resolve(live->gpu, &wanted, host_usable_cores(), live->settings->fps_cap > 0);
    if (!case_is_possible(&resolved, reason) ||
        !support_check(live->gpu, &resolved, VIEW_SCENE, live->settings->force, reason)) {
        case_finish(&resolved);
        case_finish(&wanted);
        return false;
    }
    stop_case(live);
    live->wanted = wanted;
    live->shown = resolved;
    live->loop = frame_loop_create(live->resources, &live->shown, do_nothing);
    live->loop.fps_cap = live->settings->fps_cap;
    live->loop.is_animated = true;
    live->has_figures = false;
    error_format(&live->figures, "measuring");
    restart_figures(live);
    return true;
}

// The option that a key changes, and its next value; NULL for any other key.
static const char *next_value(const Live *live, int key, ValueText *value) {
    Options next = live->shown.groups[0].options;
    uint32_t draws = live->shown.options.draws, cores = host_usable_cores();
    next.pattern = (next.pattern + 1) % (PATTERN_RANDOM + 1);
    next.threads = next.threads >= MAX(cores, 2) ? 1 : MIN(2 * next.threads, MAX(cores, 2));
    next.sort = next.sort == SORT_OFF ? SORT_STATE : SORT_OFF;
    next.instancing = !next.instancing;
    next.draws = key == '-' ? MAX(draws / 2, 1) : MIN(2 * draws, LIMIT_OBJECTS);
    static const char *const names[128] = {
        ['p'] = "pattern", ['t'] = "threads", ['s'] = "sort", ['i'] = "instancing",
        ['+'] = "draws",   ['='] = "draws",   ['-'] = "draws"};
    const char *name = key < (int)COUNT_OF(names) ? names[key] : NULL;
    if (name)
        *value = option_text(option_find(option_table, option_count, name), &next);
    return name;
}

static void press(Live *live, int key) {
    ValueText value;
    const char *name = next_value(live, key, &value);
    live->notice = (Error){""};
    if (key == 'n') {
        live->case_number = (live->case_number + 1) % live->case_count;
        start_case(live, case_copy(&live->cases[live->case_number]), &live->notice);
    } else if (name) {
        Case wanted = case_copy(&live->wanted);
        if (case_set(&wanted, name, value.text, &live->notice))
            start_case(live, wanted, &live->notice);
        else
            case_finish(&wanted);
    }
    update_caption(live);
}

static bool time_is_up(const Live *live) {
    const Settings *settings = live->settings;
    return (settings->frames && live->frames >= settings->frames) ||
           (settings->duration > 0 && clock_seconds_since(live->start_ns) >= settings->duration);
}

static void run(Live *live) {
    update_caption(live);
    live->start_ns = clock_now_ns();
    for (WindowState state = window_poll(live->window);
         !state.closed && state.key != 'q' && !time_is_up(live); state = window_poll(live->window)) {
        if (state.key)
            press(live, state.key);
        if (state.hidden) {
            clock_sleep_until(clock_now_ns() + HIDDEN_NAP_NS);
            restart_figures(live);
            continue;
        }
        frame_loop_step(&live->loop);
        live->frames++;
        presenter_show(live->presenter, live->resources->targets.images[IMAGE_OUTPUT],
                       (Size){state.width, state.height}, live->caption_changed ? &live->caption : NULL);
        live->caption_changed = false;
        if (live->loop.times[METRIC_FRAME].sum >= REFRESH_MS)
            update_figures(live);
    }
    stop_case(live);
}

static ExitCode show_on_device(Live *live, Error *error) {
    const Settings *settings = live->settings;
    GpuRequest request = {settings->device, settings->validate,
                          .window_extensions = window_extensions(live->window), .alive = do_nothing};
    for (size_t i = 0; i < live->case_count; i++)
        request.features |= meter_features(&live->cases[i], VIEW_SCENE);
    cores_confine(&settings->core_list);
    ExitCode code = gpu_open(&live->gpu, request, error);
    if (code != EXIT_DONE)
        return code;
    live->resources = resources_create(live->gpu);
    code = EXIT_NOTHING_RAN;
    if (gpu_info(live->gpu)->type == DEVICE_STUB)
        error_format(error, "--window: " STUB_REASON);
    else if (settings->require_hardware && gpu_info(live->gpu)->type == DEVICE_SOFTWARE)
        error_format(error, "%s is a software device, and --require-hardware was given",
                     gpu_info(live->gpu)->name);
    else
        live->presenter = presenter_create(live->gpu, live->window, error);
    if (live->presenter && start_case(live, case_copy(live->cases), error)) {
        run(live);
        code = EXIT_DONE;
    }
    if (live->presenter)
        presenter_destroy(live->presenter);
    resources_destroy(live->resources);
    return gpu_close(live->gpu, error) ? code : EXIT_CASE_FAILED;
}

ExitCode live_show(const Case *cases, size_t count, const Settings *settings, Error *error) {
    if (!count || settings->format || settings->output || settings->screenshot || settings->trace ||
        settings->view) {
        error_format(error,
                     "--window shows live figures of a case and makes no result; use --format, --output, "
                     "--screenshot, --view and --trace without it");
        return EXIT_BAD_INPUT;
    }
    Size size = cases->options.size;
    double scale = MIN(1.0, (double)WIDEST_WINDOW / MAX(size.width, size.height));
    Window *window =
        window_open((uint32_t)ceil(size.width * scale), (uint32_t)ceil(size.height * scale), error);
    if (!window)
        return EXIT_NOTHING_RAN;
    Live *live = memory_alloc(1, sizeof *live);
    live->settings = settings;
    live->cases = cases;
    live->case_count = count;
    live->window = window;
    ExitCode code = show_on_device(live, error);
    free(live);
    window_close(window);
    return code;
}
