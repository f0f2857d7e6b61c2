// A scene's tables where there are several runs: a column for each.
#include "analysis/figures.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/value.h"
#include "report/compose.h"
#include "report/labels.h"
#include "report/number.h"
#include "result/warnings.h"

#include <math.h>
#include <string.h>

typedef struct {
    MetricId id;
    const char *label;
} Line;

// Each ends with a line that has no label.
static const Line FRAME_LINES[] = {{METRIC_CPU, "CPU submit ms"},
                                   {METRIC_GPU, "GPU ms"},
                                   {METRIC_FPS, "FPS"},
                                   {METRIC_INSTRUCTIONS, "instructions"},
                                   {0}};
static const Line CALL_LINES[] = {
    {METRIC_CALL, "CPU ns"}, {METRIC_GPU_CALL, "GPU ns"}, {METRIC_INSTRUCTIONS, "instructions"}, {0}};

typedef struct {
    const ResultGrid *grid;
    const GridScene *scene;
    Labels labels;
    const size_t *runs; // Those of one table.
    size_t run_count;
} Page;

static void add_figure(Table *table, const CaseResult *measured, const CaseResult *reference, MetricId id) {
    const Metric *metric = &measured->metrics[id];
    NumberText spread =
        isnan(metric_spread(metric)) ? (NumberText){""} : number_spread(metric_spread(metric));
    double ratio = figure_ratio(measured, reference, id).value;
    Tone tone = tone_of_finding(figure_finding(measured, reference, id == METRIC_FPS ? METRIC_FRAME : id));
    bool shown = measured != reference && !isnan(ratio);
    // '±' takes two bytes and one column.
    table_add_cell(table, tone, shown ? "%-6s %-*s %s" : "%-6s %.*s", number_figure(metric->value).text,
                   shown ? 5 + (*spread.text != 0) : (int)sizeof spread.text, spread.text,
                   number_ratio(ratio).text);
}

static void add_entry_cell(Table *table, const Entry *entry, const Entry *reference, MetricId id,
                           bool is_first) {
    const CaseResult *measured = entry ? entry->measured : NULL;
    if (measured && measured->status == STATUS_OK)
        add_figure(table, measured,
                   case_result_same_workload(measured, reference->measured) ? reference->measured : NULL, id);
    else if (measured && is_first)
        table_add_cell(table, tone_of_status(measured->status), "%s", status_names[measured->status]);
    else
        table_add_cell(table, TONE_QUIET, "%s", is_first ? "not run" : "");
}

static bool page_has(const Page *page, const GridRow *row) {
    for (size_t i = 0; i < page->run_count; i++)
        if (grid_entry(row, page->runs[i]))
            return true;
    return false;
}

// A figure that no run has gets no line of dashes. The first line also tells of a case without figures.
static bool row_shows(const GridRow *row, const Line *lines, size_t line) {
    bool has = !line && !case_result_is_counted(grid_reference(row)->measured);
    for (size_t i = 0; i < arrlenu(row->entries); i++)
        has |= !isnan(row->entries[i].measured->metrics[lines[line].id].value);
    return has;
}

static void add_figures_table(Table *table, const Page *page) {
    const Line *lines = page->scene->has_calls ? CALL_LINES : FRAME_LINES;
    labels_add_columns(&page->labels, table);
    table_add_column(table, COLUMN_FIGURES, "");
    for (size_t i = 0; i < page->run_count; i++) {
        const Run *run = &page->grid->runs[page->runs[i]];
        char *heading = text_format("%s: %s\n%s\n%s", run->tag, run->device->name, run->device->driver,
                                    run->result->host.cpu);
        table_add_column(table, COLUMN_FIGURES, heading);
        free(heading);
    }
    for (size_t index = 0; index < arrlenu(page->scene->rows); index++) {
        const GridRow *row = &page->scene->rows[index];
        const Entry *reference = page_has(page, row) ? grid_reference(row) : NULL;
        for (size_t line = 0, shown = 0; reference && lines[line].label; line++) {
            if (!row_shows(row, lines, line))
                continue;
            labels_add_row(&page->labels, index, table);
            for (size_t i = 0; shown && i < arrlenu(page->labels.columns); i++)
                arrlast(table->rows)[i].text[0] = 0;
            table_add_cell(table, TONE_QUIET, "%s", lines[line].label);
            for (size_t i = 0; i < page->run_count; i++)
                add_entry_cell(table, grid_entry(row, page->runs[i]), reference, lines[line].id, !shown);
            shown++;
        }
    }
}

static void put_remark(Stream *out, const Page *page, const Entry *entry, const Entry *reference) {
    const CaseResult *measured = entry->measured;
    if (measured->status != STATUS_OK) {
        stream_printf(out, "%s: %s", status_names[measured->status], measured->reason);
        return;
    }
    const char *tag = page->grid->runs[reference->run].tag;
    if (!case_result_same_workload(measured, reference->measured))
        stream_printf(out, "another workload than in %s, so no ratio", tag);
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        // Spelling every option out would be slow for a report of many runs.
        if (!measured->unknown_options && !reference->measured->unknown_options &&
            option_equal(option, &measured->spec.options, &reference->measured->spec.options))
            continue;
        const char *own = case_result_option(measured, option, NO_GROUP, &(ValueText){""});
        const char *other = case_result_option(reference->measured, option, NO_GROUP, &(ValueText){""});
        if (!option_is_implied(option) && strcmp(own, other) != 0)
            stream_printf(out, "%s%s=%s (%s: %s)", out->size ? "; " : "", option->name, own, tag, other);
    }
    for (const UnknownOption *unknown = measured->unknown_options;
         unknown < measured->unknown_options + arrlenu(measured->unknown_options); unknown++)
        if (!option_find(option_table, option_count, unknown->name))
            stream_printf(out, "%s%s=%s, which this version does not know", out->size ? "; " : "",
                          unknown->name, unknown->value);
}

static void add_remarks(Document *document, const Page *page) {
    for (size_t index = 0; index < arrlenu(page->scene->rows); index++) {
        const GridRow *row = &page->scene->rows[index];
        for (size_t i = 0; i < page->run_count; i++) {
            const Entry *entry = grid_entry(row, page->runs[i]);
            if (!entry)
                continue;
            Stream remark;
            put_remark(stream_open(&remark), page, entry, grid_reference(row));
            if (*stream_close(&remark))
                document_add_text(document, tone_of_status(entry->measured->status), "%s, %s: %s",
                                  page->grid->runs[entry->run].tag, entry->measured->spec.name, remark.text);
            free(remark.text);
        }
    }
}

// Runs that share no case have no remark that would show it.
static void add_overrides(Document *document, const ResultGrid *grid, const GridScene *scene) {
    const char **of_run = memory_alloc(arrlenu(grid->runs), sizeof *of_run);
    const char *first = case_result_overrides(scene->rows->entries->measured);
    bool differ = false;
    for (const GridRow *row = scene->rows; row < scene->rows + arrlenu(scene->rows); row++) {
        for (const Entry *entry = row->entries; entry < row->entries + arrlenu(row->entries); entry++) {
            of_run[entry->run] = case_result_overrides(entry->measured);
            differ |= strcmp(of_run[entry->run], first) != 0;
        }
    }
    for (size_t run = 0; differ && run < arrlenu(grid->runs); run++)
        if (of_run[run])
            document_add_text(document, TONE_PLAIN, "%s ran with %s.", grid->runs[run].tag, of_run[run]);
    free(of_run);
}

// The slowest run's time over the fastest's; 0 where fewer than two have the call.
static double span_of(const GridRow *row) {
    double least = NAN, most = NAN;
    for (size_t i = 0; i < arrlenu(row->entries); i++) {
        least = fmin(least, row->entries[i].measured->metrics[METRIC_CALL].value);
        most = fmax(most, row->entries[i].measured->metrics[METRIC_CALL].value);
    }
    return most > least ? most / least : 0;
}

static int by_falling_span(const void *left, const void *right) {
    const GridRow *one = left, *other = right;
    double spans[] = {span_of(one), span_of(other)};
    return spans[0] != spans[1]
               ? (spans[0] < spans[1] ? 1 : -1)
               : strcmp(one->entries->measured->spec.name, other->entries->measured->spec.name);
}

static void add_pages(Document *document, const ResultGrid *grid, const GridScene *scene,
                      size_t runs_per_table) {
    size_t *runs = grid_scene_runs(grid, scene);
    Page page = {.grid = grid, .scene = scene, .labels = labels_make(scene, false)};
    for (size_t first = 0; first < arrlenu(runs); first += runs_per_table) {
        page.runs = runs + first;
        page.run_count = MIN(runs_per_table, arrlenu(runs) - first);
        add_figures_table(document_add_table(document), &page);
        add_remarks(document, &page);
    }
    labels_finish(&page.labels);
    arrfree(runs);
}

void compose_side_by_side(Document *document, const ResultGrid *grid, const GridScene *scene,
                          size_t runs_per_table) {
    add_overrides(document, grid, scene);
    GridScene ordered = *scene;
    ordered.rows = NULL;
    memcpy(arraddnptr(ordered.rows, arrlenu(scene->rows)), scene->rows,
           arrlenu(scene->rows) * sizeof *scene->rows);
    if (scene->has_calls) {
        qsort(ordered.rows, arrlenu(ordered.rows), sizeof *ordered.rows, by_falling_span);
        document_add_text(document, TONE_PLAIN, "The calls whose CPU times differ most come first.");
    }
    add_pages(document, grid, &ordered, runs_per_table);
    arrfree(ordered.rows);
}
