#include "result/metrics.h"

#include "options/word.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
const MetricInfo metric_table[METRIC_COUNT] = {
    [METRIC_PREPARE] = {"prepare_ms", "prepare", "ms", "Culling, sorting, batching and uploading.", false},
    [METRIC_SORT] = {"sort_ms", "sort", "ms", "The part of prepare_ms that sorts.", false},
    [METRIC_RECORD] = {"record_ms", "recording", "ms",
                       "From resetting the command pools to the last thread's end of recording.", false},
    [METRIC_SUBMIT] = {"submit_ms", "submission", "ms", "The queue submission.", false},
    [METRIC_CPU] = {"cpu_ms", "CPU submit", "ms", "Preparing, recording and submitting together.", false},
    [METRIC_WAIT] = {"wait_ms", "wait", "ms", "Held up by the GPU, at a fence or inside the driver.", false},
    [METRIC_GPU] = {"gpu_ms", "GPU time", "ms", "Between timestamps around the whole frame.", false},
    [METRIC_FRAME] = {"frame_ms", "frame time", "ms", "Wall time over completed frames, hitches included.", false},
    [METRIC_FPS] = {"fps", "FPS", "fps", "Frames over wall time: the inverse of frame_ms.", true},
    [METRIC_FPS_LOW] = {"fps_low", "1% low", "fps", "The rate of the slowest 1% of frames.", true},
    [METRIC_FIRST_FRAME] = {"first_frame_ms", "first frame", "ms",
                            "From the first frame's start to its completion.", false},
    [METRIC_WORST_FRAME] = {"worst_frame_ms", "worst frame", "ms",
                            "The longest measured frame; with prewarm off, of all frames.", false},
    [METRIC_SETUP] = {"setup_ms", "setup", "ms", "Making the scene and its resources.", false},
    [METRIC_CALL] = {"call_ns", "CPU time", "ns", "One repetition of a single call, on one thread.", false},
    [METRIC_GPU_CALL] = {"gpu_call_ns", "GPU time", "ns", "The GPU's time for one repetition of a single call.", false},
    [METRIC_INSTRUCTIONS] = {"instructions", "CPU submit", "instructions",
                             "With --instructions: those of one frame's CPU submit, or of one call.", false},
};

const CountInfo count_table[COUNT_KINDS] = {
    [COUNT_OBJECTS] = {"objects", "Objects submitted."},
    [COUNT_DRAW_CALLS] = {"draw_calls", "Calls that draw."},
    [COUNT_PIPELINE_BINDS] = {"pipeline_binds", "Pipelines bound."},
    [COUNT_MATERIAL_BINDS] = {"material_binds", "Materials bound."},
    [COUNT_BLEND_CHANGES] = {"blend_changes", "Differences in blending between consecutive draws."},
    [COUNT_DEPTH_CHANGES] = {"depth_changes", "Differences in depth state between consecutive draws."},
    [COUNT_TRIANGLES] = {"triangles", "Triangles submitted."},
    [COUNT_VERTEX_BUFFER_BINDS] = {"vertex_buffer_binds", "Vertex buffers bound."},
    [COUNT_RENDER_PASSES] = {"render_passes", "Render passes begun."},
    [COUNT_DISPATCHES] = {"dispatches", "Compute dispatches."},
    [COUNT_SHADER_BINDS] = {"shader_binds", "vkCmdBindShadersEXT calls."},
    [COUNT_DESCRIPTOR_WRITES] = {"descriptor_writes", "Descriptors written or pushed."},
    [COUNT_DYNAMIC_STATE_CALLS] = {"dynamic_state_calls", "vkCmdSet* calls for a pipeline's state."},
};
// clang-format on

const char *const status_names[] = {"ok", "skipped", "failed", NULL};
const char *const bound_names[] = {"unknown", "cpu", "gpu", "logic", "cap", NULL};

static bool add_metric(const char *name, MetricSet *set, Error *error) {
    const char *names[METRIC_COUNT + 1] = {0};
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        names[id] = metric_table[id].name;
    int id = word_index(names, name);
    if (id < 0)
        return error_set(error, "'%s' is not a metric; choose from %s", word_excerpt(name).text,
                         word_list(names).text);
    *set |= 1U << id;
    return true;
}

bool metric_set_read(const char *text, MetricSet *set, Error *error) {
    *set = 0;
    bool valid = true;
    for (const char *comma; valid && text; text = comma ? comma + 1 : NULL) {
        comma = strchr(text, ',');
        char *name = word_trim(text, strcspn(text, ","));
        valid = add_metric(name, set, error);
        free(name);
    }
    return valid;
}
