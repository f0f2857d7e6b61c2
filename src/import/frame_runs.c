#include "import/frame_runs.h"

#include "base/containers.h"

#include <inttypes.h>
#include <stdio.h>

// A frame is like those before it while, in each figure that decides, the run's most is at most this many
// times its least.
static const double WIDEST_RUN = 1.5;

static const struct {
    const char *heading;
    TallyKind kind;
    bool decides;
} figures[RUN_FIGURES] = {
    {"draw calls", TALLY_DRAW_CALLS, true}, {"pipeline binds", TALLY_PIPELINE_BINDS, true},
    {"set binds", TALLY_SET_BINDS, true},   {"passes", TALLY_PASSES, false},
    {"triangles", TALLY_TRIANGLES, false},
};

void frame_runs_add(FrameRun **runs, uint64_t frame, const Tally *tally) {
    FrameRun alone = {.first = frame, .last = frame}, longer = arrlenu(*runs) ? arrlast(*runs) : alone;
    bool is_like = arrlenu(*runs);
    for (size_t i = 0; i < RUN_FIGURES; i++) {
        uint32_t value = alone.least[i] = alone.most[i] = tally->of[figures[i].kind];
        longer.least[i] = MIN(longer.least[i], value);
        longer.most[i] = MAX(longer.most[i], value);
        is_like &= !figures[i].decides || longer.most[i] <= WIDEST_RUN * longer.least[i];
    }
    longer.last = frame;
    if (is_like)
        arrlast(*runs) = longer;
    else
        arrput(*runs, alone);
}

enum { COLUMN_WIDTH = 14 };

static void write_span(Stream *stream, uint64_t least, uint64_t most) {
    char text[48];
    snprintf(text, sizeof text, least == most ? "%" PRIu64 : "%" PRIu64 "-%" PRIu64, least, most);
    stream_printf(stream, " %*s", COLUMN_WIDTH, text);
}

void frame_runs_write(Stream *stream, const FrameRun *runs, uint64_t taken) {
    stream_printf(stream, " %*s", COLUMN_WIDTH, "frames");
    for (size_t i = 0; i < RUN_FIGURES; i++)
        stream_printf(stream, " %*s", COLUMN_WIDTH, figures[i].heading);
    for (const FrameRun *run = runs; run < runs + arrlenu(runs); run++) {
        stream_put_char(stream, '\n');
        write_span(stream, run->first, run->last);
        for (size_t i = 0; i < RUN_FIGURES; i++)
            write_span(stream, run->least[i], run->most[i]);
        stream_put(stream, run->first <= taken && taken <= run->last ? " *" : "");
    }
    stream_printf(stream, "\n\n* import takes frame %" PRIu64 " unless --frame=N names another.\n", taken);
}
