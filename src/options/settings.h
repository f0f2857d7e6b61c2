// How cases are measured and shown: the flags that are not scene keys. Zero or NULL means "not given".
#pragma once

#include "platform/cores.h"
#include "platform/stub_gpu.h"

typedef enum { VIEW_SCENE, VIEW_OVERDRAW, VIEW_ORDER } View;

// `warmup` when not given, since zero is a count.
#define WARMUP_UNTIL_STEADY UINT32_MAX

// A `const char **` is a growable array (base/containers.h).
typedef struct {
    const char *device, *cores;
    CoreList core_list; // What `cores` comes to on this machine. It has no flag.
    const char *stub_gpu;
    StubGpu *stubs; // What `stub_gpu` comes to: growable, and without a flag too.
    const char **label;
    uint32_t rounds, frames, warmup;
    double duration, fps_cap, timeout;
    const char *filter, *shard;
    bool verify, validate, in_process, dry_run, require_hardware, force, instructions;

    const char *format;
    const char **output;
    const char *screenshot, *trace;
    View view;
    bool window;

    const char **base, **new, **base_env, **new_env; // ab
    double threshold, drift;                         // ab and compare, in percent; a threshold may be NAN
    const char *metrics;
    bool strict;
    double budget;           // diagnose and capacity, in milliseconds
    double frame_ms, cpu_ms; // diagnose: of the real program
    uint32_t frame;          // import; counted from 1
    bool list;
} Settings;
