// The tables of single calls where there is one run: one for each family.
#include "base/containers.h"
#include "base/quantile.h"
#include "report/compose.h"
#include "report/labels.h"
#include "report/number.h"
#include "result/warnings.h"

#include <math.h>
#include <string.h>

static const CaseResult *case_at(const GridScene *scene, size_t row) {
    return scene->rows[row].entries->measured;
}

static bool share_family(const GridScene *scene, size_t row, size_t other_row) {
    const char *label = case_at(scene, row)->spec.label, *other = case_at(scene, other_row)->spec.label;
    return label && other ? !strncmp(label, other, strcspn(label, "/") + 1) : label == other;
}

static void add_cells(Table *table, const Entry *entry, double longest_ns) {
    const Metric *cpu = &entry->measured->metrics[METRIC_CALL],
                 *gpu = &entry->measured->metrics[METRIC_GPU_CALL];
    table_add_cell(table, TONE_STRONG, "%s", number_whole(cpu->value).text)->bar =
        cpu->value > 0 ? (float)fmin(cpu->value / longest_ns, 1) : 0;
    table_add_cell(table, TONE_QUIET, "%s", number_spread(metric_spread(cpu)).text);
    double above_ns = figure_ns_above_baseline(entry->measured, entry->baseline);
    table_add_cell(table, TONE_PLAIN, "%s", isnan(above_ns) ? "" : number_signed(above_ns).text);
    table_add_cell(table, TONE_PLAIN, "%s", number_figure(figure_calls_per_s(entry->measured) / 1e6).text);
    table_add_cell(table, TONE_PLAIN, "%s", number_whole(gpu->value).text);
    table_add_cell(table, TONE_QUIET, "%s", isnan(gpu->value) ? "" : number_spread(metric_spread(gpu)).text);
}

// The time that fills a bar. One far longer than the rest would flatten them all, so it is cut short.
static double longest_bar_ns(const GridScene *scene, size_t first) {
    double *times = NULL;
    for (size_t row = first; row < arrlenu(scene->rows); row++)
        if (share_family(scene, first, row) && case_at(scene, row)->metrics[METRIC_CALL].value > 0)
            arrput(times, case_at(scene, row)->metrics[METRIC_CALL].value);
    double longest_ns =
        fmin(quantile_of(times, arrlenu(times), 1), 10 * quantile_of(times, arrlenu(times), 0.5));
    arrfree(times);
    return longest_ns;
}

// Of the family that first appears in this row. Marks its rows as shown.
static void add_family(Table *table, const GridScene *scene, const Labels *labels, size_t first,
                       bool *shown) {
    double longest_ns = longest_bar_ns(scene, first);
    labels_add_columns(labels, table);
    Column *times = table_add_column(table, COLUMN_NUMBER, "CPU\nns");
    times->has_bars = times->has_bars_in_html = true;
    for (const char *const *heading = (const char *[]){"CPU\nspread", "above\nplain", "million\na second",
                                                       "GPU\nns", "GPU\nspread", NULL};
         *heading; heading++)
        table_add_column(table, COLUMN_NUMBER, *heading);
    for (size_t row = first; row < arrlenu(scene->rows); row++) {
        if (!share_family(scene, first, row))
            continue;
        shown[row] = true;
        labels_add_row(labels, row, table);
        if (!compose_status(table, case_at(scene, row)))
            add_cells(table, scene->rows[row].entries, longest_ns);
    }
}

static void add_gpu_reasons(Document *document, const GridScene *scene) {
    NameSet *told = NULL;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        char *reason = case_at(scene, row)->metrics[METRIC_GPU_CALL].reason;
        if (!reason || shgeti(told, reason) >= 0)
            continue;
        shput(told, reason, true);
        document_add_text(document, TONE_QUIET, "No GPU time where %s, as in %s.", reason,
                          case_at(scene, row)->spec.name);
    }
    shfree(told);
}

void compose_calls(Document *document, const GridScene *scene) {
    Labels labels = labels_make(scene, false);
    bool *shown = memory_alloc(arrlenu(scene->rows), sizeof *shown);
    for (size_t row = 0; row < arrlenu(scene->rows); row++)
        if (!shown[row])
            add_family(document_add_table(document), scene, &labels, row, shown);
    document_add_text(document, TONE_QUIET,
                      "Times are for one repetition on one thread, and rates for all threads. Most calls are "
                      "followed by the plain draw or "
                      "dispatch; \"above plain\" is the nanoseconds that they add to it. Each family's bars "
                      "have their own scale, which ends at ten times its median.");
    add_gpu_reasons(document, scene);
    free(shown);
    labels_finish(&labels);
}
