// A scene's table where there is one run, and that counted instructions.
#include "analysis/figures.h"
#include "base/containers.h"
#include "report/compose.h"
#include "report/labels.h"
#include "report/number.h"

#include <math.h>

static double count_at(const GridScene *scene, size_t row) {
    return scene->rows[row].entries->measured->metrics[METRIC_INSTRUCTIONS].value;
}

static void add_cells(Table *table, const Entry *entry, double most) {
    const CaseResult *measured = entry->measured;
    double count = measured->metrics[METRIC_INSTRUCTIONS].value,
           draws = figure_count(measured, COUNT_DRAW_CALLS);
    table_add_cell(table, TONE_STRONG, "%s", number_whole(count).text)->bar =
        count > 0 ? (float)(count / most) : 0;
    table_add_cell(table, TONE_PLAIN, "%s",
                   number_ratio(figure_ratio(measured, entry->baseline, METRIC_INSTRUCTIONS).value).text);
    if (measured->spec.call)
        return;
    table_add_cell(table, TONE_PLAIN, "%s", number_count(draws).text);
    table_add_cell(table, TONE_PLAIN, "%s", number_count(figure_state_changes(measured)).text);
    table_add_cell(table, TONE_PLAIN, "%s", number_whole(draws > 0 ? count / draws : NAN).text);
}

void compose_instructions(Document *document, const GridScene *scene) {
    double most = 0;
    for (size_t row = 0; row < arrlenu(scene->rows); row++)
        most = fmax(most, count_at(scene, row));
    Labels labels = labels_make(scene, !scene->has_calls);
    Table *table = document_add_table(document);
    labels_add_columns(&labels, table);
    Column *counts = table_add_column(table, COLUMN_NUMBER, "instructions");
    counts->has_bars = counts->has_bars_in_html = !scene->has_calls && arrlenu(scene->rows) > 1;
    table_add_column(table, COLUMN_NUMBER, "ratio");
    if (!scene->has_calls) {
        table_add_column(table, COLUMN_NUMBER, "draw\ncalls");
        table_add_column(table, COLUMN_NUMBER, "state\nchanges");
        table_add_column(table, COLUMN_NUMBER, "instructions\nper draw");
    }
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        labels_add_row(&labels, row, table);
        if (!compose_status(table, scene->rows[row].entries->measured))
            add_cells(table, scene->rows[row].entries, most);
    }
    labels_finish(&labels);
}
