#include "run/progress.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/terminal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BAR_CELLS = 20, RECENT_STEPS = 24 };

Progress progress_start(size_t steps, double step_s) {
    return (Progress){
        .shown = terminal_is_attached(stderr),
        .total = steps,
        .step_s = step_s,
        .step_start_ns = clock_now_ns(),
    };
}

void progress_begin_step(Progress *progress, const char *label) {
    if (!progress)
        return;
    progress->label = label;
    progress_draw(progress);
}

void progress_end_step(Progress *progress, bool was_run) {
    if (!progress)
        return;
    progress->done++;
    if (!was_run)
        return;
    // Recent steps count most: those of the first round also check the picture.
    progress->timed_steps = MIN(progress->timed_steps + 1, RECENT_STEPS);
    double took_s = clock_seconds_since(progress->step_start_ns);
    progress->step_s += (took_s - progress->step_s) / (double)progress->timed_steps;
    progress->step_start_ns = clock_now_ns();
}

void progress_draw(Progress *progress) {
    if (!progress || !progress->shown || clock_seconds_since(progress->drawn_ns) < 0.2)
        return;
    progress->drawn_ns = clock_now_ns();
    double steps = (double)progress->done, total = (double)MAX(progress->total, progress->done + 1);
    char left[48] = "";
    if (progress->step_s > 0) {
        steps += MIN(clock_seconds_since(progress->step_start_ns) / progress->step_s, 0.95);
        unsigned long seconds = (unsigned long)ceil((total - steps) * progress->step_s);
        snprintf(left, sizeof left, "%s%lu:%02lu left  ", progress->is_upper_bound ? "at most " : "",
                 seconds / 60, seconds % 60);
    }
    char label[128];
    utf8_store(label, sizeof label, progress->label ? progress->label : "");
    utf8_make_printable(label, false);
    int filled = (int)(BAR_CELLS * steps / total);
    // Wrapping is off meanwhile, so that the terminal cuts a long line.
    char *line = text_format("\r\033[K\033[?7l[%-*.*s] %2d%%  %s%s\033[?7h\r", BAR_CELLS, filled,
                             "####################", (int)(100 * steps / total), left, label);
    fputs(line, stderr);
    free(line);
}

void progress_erase(const Progress *progress) {
    if (progress && progress->drawn_ns)
        fputs("\r\033[K", stderr);
}
