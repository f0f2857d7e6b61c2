// What the formats for people say, as parts of a document.
#pragma once

#include "analysis/figures.h"
#include "analysis/result_grid.h"
#include "report/document.h"
#include "report/report.h"

// Adds all the parts below but the verdict, in order. Runs beyond `runs_per_table` go into further tables.
void compose_report(Document *document, const Report *report, const ResultGrid *grid, size_t runs_per_table);

// Nothing unless the report has one. The terminal ends with it, where the eye is; pages start with it.
void compose_verdict(Document *document, const Report *report);
void compose_machines(Document *document, const ResultGrid *grid);
// Nothing unless there are several runs, and they differ beyond their noise.
void compose_contrasts(Document *document, const ResultGrid *grid);
void compose_sections(Document *document, const Report *report);
void compose_scene_heading(Document *document, const GridScene *scene);
void compose_scene_tables(Document *document, const ResultGrid *grid, const GridScene *scene,
                          size_t runs_per_table);
void compose_findings(Document *document, const ResultGrid *grid);
void compose_legend(Document *document, const ResultGrid *grid);
void compose_warnings(Document *document, const ResultGrid *grid);

// The forms that compose_scene_tables() chooses from.
void compose_instructions(Document *document, const GridScene *scene);
void compose_calls(Document *document, const GridScene *scene);
void compose_one_run(Document *document, const Run *run, const GridScene *scene);
void compose_side_by_side(Document *document, const ResultGrid *grid, const GridScene *scene,
                          size_t runs_per_table);

// Adds "skipped: why" or "failed: why" to the last row, and is true, if the case has no figures.
bool compose_status(Table *table, const CaseResult *measured);

static inline Tone tone_of_status(Status status) {
    return status == STATUS_FAILED ? TONE_BAD : TONE_QUIET;
}

static inline Tone tone_of_finding(Finding finding) {
    return finding == FINDING_HELPS ? TONE_GOOD : finding == FINDING_HURTS ? TONE_BAD : TONE_PLAIN;
}
