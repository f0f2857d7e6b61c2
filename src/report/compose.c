#include "report/compose.h"

#include "analysis/verdict.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "report/labels.h"
#include "result/median.h"
#include "result/warnings.h"

#include <math.h>
#include <string.h>

static ColumnKind kind_of_column(const Section *section, size_t column) {
    bool numbers = true;
    for (size_t row = 0; row < arrlenu(section->rows); row++) {
        size_t cells = arrlenu(section->rows[row]);
        bool spans = column + 1 == cells && cells < arrlenu(section->headings);
        const char *text = column < cells && !spans ? section->rows[row][column] : NULL;
        if (text && (strlen(text) > 20 || !strchr("0123456789+-<", *text) || !strncmp(text, "--", 2)))
            numbers = false;
    }
    return !column ? COLUMN_LABEL : numbers ? COLUMN_NUMBER : COLUMN_TEXT;
}

static Tone tone_of_verdict(const char *text) {
    static const Tone tones[] = {[VERDICT_INCONCLUSIVE] = TONE_WARNING,
                                 [VERDICT_IMPROVEMENT] = TONE_GOOD,
                                 [VERDICT_REGRESSION] = TONE_BAD};
    for (Verdict verdict = VERDICT_SAME; text && verdict <= VERDICT_REGRESSION; verdict++)
        if (!strcmp(text, verdict_name(verdict)))
            return tones[verdict];
    return TONE_PLAIN;
}

static void add_section_table(Table *table, const Section *section) {
    size_t columns = arrlenu(section->headings);
    for (size_t column = 0; column < columns; column++)
        table_add_column(table, kind_of_column(section, column), section->headings[column]);
    for (size_t row = 0; row < arrlenu(section->rows); row++) {
        char **cells = section->rows[row];
        table_add_row(table);
        for (size_t column = 0; column < MIN(arrlenu(cells), columns); column++)
            table_add_cell(table, tone_of_verdict(cells[column]), "%s", cells[column] ? cells[column] : "");
    }
}

void compose_verdict(Document *document, const Report *report) {
    if (report->verdict_line)
        document_add_text(document, tone_of_verdict(verdict_name(report->verdict)), "%s",
                          report->verdict_line);
}

void compose_sections(Document *document, const Report *report) {
    for (size_t i = 0; i < arrlenu(report->sections); i++) {
        const Section *section = &report->sections[i];
        if (section->title)
            document_add_heading(document, section->title);
        for (size_t line = 0; line < arrlenu(section->lines); line++)
            document_add_text(document, TONE_PLAIN, "%s", section->lines[line]);
        if (arrlenu(section->headings))
            add_section_table(document_add_table(document), section);
        for (size_t note = 0; note < arrlenu(section->notes); note++)
            document_add_text(document, TONE_PLAIN, "%s", section->notes[note]);
    }
}

void compose_scene_heading(Document *document, const GridScene *scene) {
    Labels labels = labels_make(scene, false);
    char *title = !scene->name     ? text_copy(labels.shared)
                  : *labels.shared ? text_format("%s (%s)", scene->name, labels.shared)
                                   : text_copy(scene->name);
    if (*title)
        document_add_heading(document, title);
    if (scene->question)
        document_add_text(document, TONE_PLAIN, "%s", scene->question);
    free(title);
    labels_finish(&labels);
}

void compose_scene_tables(Document *document, const ResultGrid *grid, const GridScene *scene,
                          size_t runs_per_table) {
    if (arrlenu(grid->runs) > 1)
        compose_side_by_side(document, grid, scene, runs_per_table);
    else if (scene->is_counted)
        compose_instructions(document, scene);
    else if (scene->has_calls && !grid->runs->result->dry_run)
        compose_calls(document, scene);
    else
        compose_one_run(document, grid->runs, scene);
}

bool compose_status(Table *table, const CaseResult *measured) {
    if (measured->status != STATUS_OK)
        table_add_cell(table, tone_of_status(measured->status), "%s: %s", status_names[measured->status],
                       measured->reason);
    return measured->status != STATUS_OK;
}

void compose_legend(Document *document, const ResultGrid *grid) {
    Entry *entries = grid_entries(grid);
    size_t fewest = SIZE_MAX, most = 0;
    double level = NAN;
    bool has_frames = false, has_counts = false;
    for (size_t i = 0; i < arrlenu(entries); i++) {
        bool is_counted = case_result_is_counted(entries[i].measured);
        has_counts |= is_counted;
        size_t rounds = is_counted ? 0 : case_result_rounds(entries[i].measured);
        fewest = rounds ? MIN(fewest, rounds) : fewest;
        most = MAX(most, rounds);
        has_frames |= !entries[i].measured->spec.call;
        level = fmin(level, entries[i].measured->interval_level);
    }
    arrfree(entries);
    if (has_counts)
        document_add_text(document, TONE_QUIET,
                          "Instructions are those of CPU submit on all threads, for one frame or call. They "
                          "do not show cache misses, locks or the GPU.");
    if (!most)
        return;
    Stream text;
    stream_open(&text);
    if (most == 1)
        stream_put(&text, "One round, so no spread.");
    else
        stream_printf(&text, fewest < most ? "Medians of %zu to %zu rounds" : "Medians of %zu rounds", fewest,
                      most);
    if (most > 1)
        stream_printf(&text, isnan(level) ? "." : "; a spread is half the %.4g%% interval.", level * 100);
    if (most > 1 && level < MEDIAN_WANTED_LEVEL)
        stream_put(&text, " So few rounds understate the noise: give --rounds=5 or more.");
    if (arrlenu(grid->runs) > 1)
        stream_printf(&text,
                      " Ratios are to the first run that measured the case. %s belongs to the CPU and the "
                      "driver as much as to the GPU.",
                      has_frames ? "CPU submit" : "CPU time");
    else if (has_frames)
        stream_put(&text, " A ratio is a case's time over its baseline's (1.00x), so smaller is faster. FPS "
                          "counts all frames, and FPS low only the slowest 1%. CPU FPS is the rate that the "
                          "CPU alone would allow, and bound says what limits the rate.");
    document_add_text(document, TONE_QUIET, "%s", stream_close(&text));
    free(text.text);
}

static void put_missing_shards(Stream *out, const ResultGrid *grid) {
    for (const Run *run = grid->runs; run < grid->runs + arrlenu(grid->runs); run++)
        if (run->result->missing_shards && arrlenu(grid->runs) > 1)
            stream_printf(out, " Missing from run %s: %s.", run->tag, run->result->missing_shards);
        else if (run->result->missing_shards)
            stream_printf(out, " Missing: %s.", run->result->missing_shards);
}

void compose_warnings(Document *document, const ResultGrid *grid) {
    Entry *entries = grid_entries(grid);
    for (WarningId id = 0; id < WARNING_KINDS; id++) {
        size_t count = 0, measured = 0;
        const Entry *first = NULL;
        for (const Entry *entry = entries; entry < entries + arrlenu(entries); entry++) {
            measured += entry->measured->status == STATUS_OK;
            if (warning_applies(id, grid->runs[entry->run].result, entry->measured) && !count++)
                first = entry;
        }
        if (!first)
            continue;
        Stream scope;
        stream_open(&scope);
        if (id == WARNING_SHARDS) {
            put_missing_shards(&scope, grid);
        } else if (count < measured) {
            stream_printf(&scope, " This concerns %s", first->measured->spec.name);
            if (arrlenu(grid->runs) > 1)
                stream_printf(&scope, " in run %s", grid->runs[first->run].tag);
            stream_printf(&scope, count > 1 ? " and %zu more." : ".", count - 1);
        }
        document_add_text(document, TONE_WARNING, "Warning: %s %s%s", warning_table[id].message,
                          warning_table[id].remedy, stream_close(&scope));
        free(scope.text);
    }
    arrfree(entries);
}

void compose_report(Document *document, const Report *report, const ResultGrid *grid, size_t runs_per_table) {
    compose_machines(document, grid);
    if (arrlenu(report->sections)) {
        // The conclusion comes last, where the eye is when a command ends.
        compose_warnings(document, grid);
        compose_sections(document, report);
        return;
    }
    compose_contrasts(document, grid);
    for (size_t i = 0; i < arrlenu(grid->scenes); i++) {
        compose_scene_heading(document, &grid->scenes[i]);
        compose_scene_tables(document, grid, &grid->scenes[i], runs_per_table);
    }
    if (!arrlenu(grid->scenes))
        document_add_text(document, TONE_PLAIN, "No cases.");
    compose_findings(document, grid);
    compose_legend(document, grid);
    compose_warnings(document, grid);
}
