// The cases in which several runs differ most, which is what a reader who compares them wants first.
#include "base/containers.h"
#include "report/compose.h"
#include "report/number.h"

enum { MOST_ROWS_A_FIGURE = 4 };

static const struct {
    MetricId id;
    const char *label;
} FIGURES[] = {{METRIC_CPU, "CPU submit ms"},
               {METRIC_GPU, "GPU ms"},
               {METRIC_CALL, "CPU ns a call"},
               {METRIC_GPU_CALL, "GPU ns a call"},
               {METRIC_INSTRUCTIONS, "instructions"}};

typedef struct {
    const Entry *fastest, *slowest;
    double ratio;
} Contrast;

static double value_of(const Entry *entry, MetricId id) {
    return entry->measured->metrics[id].value;
}

// All zero unless the two differ beyond their noise.
static Contrast contrast_of(const GridRow *row, MetricId id) {
    const Entry *reference = grid_reference(row), *fastest = NULL, *slowest = NULL;
    for (const Entry *entry = row->entries; entry < row->entries + arrlenu(row->entries); entry++) {
        if (entry->measured->status != STATUS_OK || !(value_of(entry, id) > 0) ||
            !case_result_same_workload(entry->measured, reference->measured))
            continue;
        fastest = !fastest || value_of(entry, id) < value_of(fastest, id) ? entry : fastest;
        slowest = !slowest || value_of(entry, id) > value_of(slowest, id) ? entry : slowest;
    }
    if (fastest == slowest)
        return (Contrast){0};
    Ratio ratio = figure_ratio(slowest->measured, fastest->measured, id);
    bool is_clear = id == METRIC_INSTRUCTIONS
                        ? ratio.value > 1.01
                        : figure_finding(slowest->measured, fastest->measured, id) == FINDING_HURTS;
    return is_clear ? (Contrast){fastest, slowest, ratio.value} : (Contrast){0};
}

// Keeps the list in falling order; of two equal ones the earlier stays ahead.
static void offer(Contrast widest[MOST_ROWS_A_FIGURE], Contrast contrast) {
    for (size_t place = 0; place < MOST_ROWS_A_FIGURE; place++) {
        Contrast held = widest[place];
        if (contrast.ratio > held.ratio) {
            widest[place] = contrast;
            contrast = held;
        }
    }
}

static Table *start_table(Document *document) {
    document_add_heading(document, "What differs most");
    Table *table = document_add_table(document);
    table_add_column(table, COLUMN_TEXT, "case");
    table_add_column(table, COLUMN_TEXT, "figure");
    table_add_column(table, COLUMN_FIGURES, "fastest run");
    table_add_column(table, COLUMN_FIGURES, "slowest run");
    table_add_column(table, COLUMN_NUMBER, "ratio");
    return table;
}

static void add_row(Table *table, const ResultGrid *grid, size_t figure, Contrast contrast) {
    MetricId id = FIGURES[figure].id;
    table_add_row(table);
    table_add_cell(table, TONE_PLAIN, "%s", contrast.fastest->measured->spec.name);
    table_add_cell(table, TONE_QUIET, "%s", FIGURES[figure].label);
    for (int slow = 0; slow <= 1; slow++) {
        const Entry *entry = slow ? contrast.slowest : contrast.fastest;
        table_add_cell(table, TONE_PLAIN, "%s: %s", grid->runs[entry->run].tag,
                       number_figure(value_of(entry, id)).text);
    }
    table_add_cell(table, TONE_STRONG, "%s", number_ratio(contrast.ratio).text);
}

void compose_contrasts(Document *document, const ResultGrid *grid) {
    Table *table = NULL;
    for (size_t figure = 0; figure < COUNT_OF(FIGURES) && arrlenu(grid->runs) > 1; figure++) {
        Contrast widest[MOST_ROWS_A_FIGURE] = {0};
        for (const GridScene *scene = grid->scenes; scene < grid->scenes + arrlenu(grid->scenes); scene++)
            for (size_t row = 0; row < arrlenu(scene->rows); row++)
                offer(widest, contrast_of(&scene->rows[row], FIGURES[figure].id));
        for (size_t place = 0; place < MOST_ROWS_A_FIGURE && widest[place].fastest; place++) {
            table = table ? table : start_table(document);
            add_row(table, grid, figure, widest[place]);
        }
    }
}
