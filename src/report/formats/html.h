// The charts of the HTML page. They are plain SVG and CSS: the page has no script.
#pragma once

#include "analysis/result_grid.h"
#include "base/stream.h"

extern const char html_style[];

void html_put_thumbnails(Stream *out, const GridScene *scene);
// CPU phases, GPU time and the frame times' distribution, for each case.
void html_put_bars(Stream *out, const ResultGrid *grid, const GridScene *scene);
// Curves for sweeps over draws and threads; and history, where one device has runs of several dates.
void html_put_curves(Stream *out, const ResultGrid *grid, const GridScene *scene);

// Bars and sweeps show only the last few runs, which is what can be told apart. Tables show all.
static inline bool html_charts_run(size_t run, size_t run_count) {
    enum { CHARTED_RUNS = 6 };
    return run + CHARTED_RUNS >= run_count;
}
