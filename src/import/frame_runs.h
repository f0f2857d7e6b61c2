// A capture's frames, in runs of like ones.
#pragma once

#include "base/stream.h"
#include "import/recording.h"

enum { RUN_FIGURES = 5 };

typedef struct {
    uint64_t first, last;
    uint32_t least[RUN_FIGURES], most[RUN_FIGURES];
} FrameRun;

// `runs` is a growable array (base/containers.h).
void frame_runs_add(FrameRun **runs, uint64_t frame, const Tally *tally);
// A table, in which the run of the frame `taken` is marked.
void frame_runs_write(Stream *stream, const FrameRun *runs, uint64_t taken);
