#include "result/metrics.h"

// clang-format off
const MetricInfo metric_table[METRIC_COUNT] = {
    [METRIC_PREPARE] = {"prepare_ms", "prepare", "ms", "Culling, sorting, batching and uploading.", false},
    [METRIC_SORT] = {"sort_ms", "sort", "ms", "The part of prepare_ms that sorts.", false},
    [METRIC_RECORD] = {"record_ms", "recording", "ms",
                       "From resetting the command pools to the last thread's end of recording.", false},
    [METRIC_SUBMIT] = {"submit_ms", "submission", "ms", "The queue submission.", false},
    [METRIC_CPU] = {"cpu_ms", "CPU submit", "ms", "Preparing, recording and submitting together.", false},
    [METRIC_WAIT] = {"wait_ms", "wait", "ms", "Blocked on the GPU.", false},
    [METRIC_GPU] = {"gpu_ms", "GPU time", "ms", "Between timestamps around the whole frame.", false},
    [METRIC_FRAME] = {"frame_ms", "frame time", "ms", "Wall time per completed frame.", false},
    [METRIC_FPS] = {"fps", "FPS", "fps", "The inverse of frame_ms.", true},
    [METRIC_FIRST_FRAME] = {"first_frame_ms", "first frame", "ms",
                            "From the first frame's start to its completion.", false},
    [METRIC_WORST_FRAME] = {"worst_frame_ms", "worst frame", "ms",
                            "The longest measured frame; with prewarm off, of all frames.", false},
    [METRIC_SETUP] = {"setup_ms", "setup", "ms", "Making the scene and its resources.", false},
};

const CountInfo count_table[COUNT_KINDS] = {
    [COUNT_OBJECTS] = {"objects", "Objects submitted."},
    [COUNT_DRAW_CALLS] = {"draw_calls", "vkCmdDraw* calls."},
    [COUNT_PIPELINE_BINDS] = {"pipeline_binds", "Pipelines bound."},
    [COUNT_MATERIAL_BINDS] = {"material_binds", "Materials bound."},
    [COUNT_BLEND_CHANGES] = {"blend_changes", "Differences in blending between consecutive pipelines."},
    [COUNT_DEPTH_CHANGES] = {"depth_changes", "Differences in depth state between consecutive pipelines."},
    [COUNT_TRIANGLES] = {"triangles", "Triangles submitted."},
    [COUNT_VERTEX_BUFFER_BINDS] = {"vertex_buffer_binds", "Vertex buffers bound."},
    [COUNT_RENDER_PASSES] = {"render_passes", "Render passes begun."},
    [COUNT_DISPATCHES] = {"dispatches", "Compute dispatches."},
};
// clang-format on

const char *const status_names[] = {"ok", "skipped", "failed", NULL};
const char *const bound_names[] = {"unknown", "cpu", "gpu", "logic", "cap", NULL};
