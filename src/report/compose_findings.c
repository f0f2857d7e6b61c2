// What each case that states a rule did to the GPU's time.
#include "base/containers.h"
#include "report/compose.h"
#include "report/labels.h"
#include "report/number.h"

#include <math.h>

static void add_finding(Table *table, const Entry *entry) {
    const CaseResult *measured = entry->measured, *baseline = entry->baseline;
    double ratio = figure_ratio(measured, baseline, METRIC_GPU).value;
    Finding finding = figure_finding(measured, baseline, METRIC_GPU);
    if (measured->status != STATUS_OK)
        table_add_cell(table, TONE_QUIET, "%s", status_names[measured->status]);
    else if (isnan(ratio))
        table_add_cell(table, TONE_QUIET,
                       isnan(measured->metrics[METRIC_GPU].value) ? "no GPU time" : "no baseline");
    else if (finding == FINDING_UNKNOWN)
        table_add_cell(table, TONE_QUIET, "too few rounds to tell");
    else if (finding == FINDING_SAME)
        table_add_cell(table, TONE_PLAIN, "no difference beyond the noise");
    else
        table_add_cell(table, tone_of_finding(finding), "%s: %s", finding_names[finding],
                       number_change(ratio).text);
    double traffic = baseline ? measured->traffic.tiler_bytes / baseline->traffic.tiler_bytes : NAN;
    table_add_cell(table, TONE_PLAIN, "%s", number_change(traffic).text);
}

static Table *start_findings(Document *document, bool several_runs) {
    document_add_heading(document, "The rules, as measured here");
    Table *table = document_add_table(document);
    table_add_column(table, COLUMN_LABEL, "scene");
    table_add_column(table, COLUMN_TEXT, "case");
    table_add_column(table, COLUMN_TEXT, "rule");
    if (several_runs)
        table_add_column(table, COLUMN_TEXT, "run");
    table_add_column(table, COLUMN_TEXT, "GPU time\nagainst the baseline");
    table_add_column(table, COLUMN_NUMBER, "traffic\n(tiler\nmodel)");
    return table;
}

static void add_rule_rows(Table *table, const ResultGrid *grid, const GridScene *scene) {
    Labels labels = labels_make(scene, false);
    size_t named = 0;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const Entry *entries = scene->rows[row].entries;
        const Case *spec = &entries->measured->spec;
        char *label = labels_text(&labels, row, NULL);
        for (size_t i = 0; spec->rule && spec->baseline && i < arrlenu(entries); i++) {
            table_add_row(table);
            table_add_cell(table, TONE_PLAIN, "%s", named++ ? "" : scene->name ? scene->name : "-");
            table_add_cell(table, TONE_PLAIN, "%s", i ? "" : label);
            table_add_cell(table, TONE_QUIET, "%s", i ? "" : spec->rule);
            if (arrlenu(grid->runs) > 1)
                table_add_cell(table, TONE_PLAIN, "%s", grid->runs[entries[i].run].tag);
            add_finding(table, &entries[i]);
        }
        free(label);
    }
    labels_finish(&labels);
}

void compose_findings(Document *document, const ResultGrid *grid) {
    Table *table = NULL;
    for (size_t i = 0; i < arrlenu(grid->scenes); i++) {
        const GridScene *scene = &grid->scenes[i];
        bool tested = false;
        for (size_t row = 0; row < arrlenu(scene->rows); row++) {
            const Entry *entry = scene->rows[row].entries;
            const Case *spec = &entry->measured->spec;
            tested |= spec->rule && spec->baseline && !grid->runs[entry->run].result->dry_run;
        }
        if (tested && !table)
            table = start_findings(document, arrlenu(grid->runs) > 1);
        if (tested)
            add_rule_rows(table, grid, scene);
    }
}
