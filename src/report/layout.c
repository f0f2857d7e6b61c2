#include "report/layout.h"

#include "base/containers.h"
#include "report/wrap.h"

#include <string.h>

// A column's widths: with nothing broken, and with as much broken as still reads well.
typedef struct {
    size_t whole, least;
} Need;

bool layout_keys_change(const Table *table, size_t row, size_t keys) {
    for (size_t column = 0; column < MIN(keys, arrlenu(table->rows[row])); column++) {
        const char *text = table->rows[row][column].text;
        if (*text && (!row || column >= arrlenu(table->rows[row - 1]) ||
                      strcmp(text, table->rows[row - 1][column].text) != 0))
            return true;
    }
    return false;
}

static Need need_of(const Table *table, size_t index) {
    enum { NARROW_TEXT = 14, NARROW_HEADING = 10 };
    const Column *column = &table->columns[index];
    size_t cells = 0, heading = 0;
    for (size_t row = 0; row < arrlenu(table->rows); row++)
        if (index < arrlenu(table->rows[row]) && !table_cell_spans(table, row, index))
            cells = MAX(cells, wrap_width(table->rows[row][index].text));
    cells += column->has_bars ? 1 + BAR_WIDTH : 0;
    for (size_t line = 0; line < arrlenu(column->heading); line++)
        heading = MAX(heading, wrap_width(column->heading[line]));

    Need need = {.whole = MAX(MAX(cells, heading), 1)};
    if (column->kind == COLUMN_OPTION)
        need.least = need.whole;
    else if (column->kind == COLUMN_LABEL)
        need.least = MIN(need.whole, MAX(NARROW_TEXT, need.whole * 2 / 3));
    else if (column->kind == COLUMN_TEXT)
        need.least = MIN(need.whole, MAX(NARROW_TEXT, MIN(need.whole / 2, LAYOUT_WIDTH / 2)));
    else
        need.least = MAX(MAX(cells, MIN(heading, NARROW_HEADING)), 1);
    return need;
}

static size_t total_width(const Layout *layout, size_t count) {
    size_t total = layout->folded ? FOLD_INDENT : 0;
    for (size_t i = layout->folded; i < count; i++)
        total += layout->widths[i] + (i + 1 < count ? layout->gap : 0);
    return total;
}

// Narrows the widest columns first, to no less than their least.
static bool fit(Layout *layout, const Need *needs, size_t count, bool breaking) {
    for (size_t i = 0; i < count; i++)
        layout->widths[i] = MIN(needs[i].whole, MAX(LAYOUT_WIDTH + 1, needs[i].least));
    while (total_width(layout, count) > LAYOUT_WIDTH) {
        size_t *widest = NULL;
        for (size_t i = layout->folded; breaking && i < count; i++)
            if (layout->widths[i] > needs[i].least && (!widest || layout->widths[i] > *widest))
                widest = &layout->widths[i];
        if (!widest)
            return false;
        --*widest;
    }
    return true;
}

// Folding pays where one line then stands for several rows.
static size_t keys_worth_folding(const Table *table, size_t keys) {
    for (size_t folded = 0; folded < keys; folded++) {
        size_t changes = 0;
        for (size_t row = 0; row < arrlenu(table->rows); row++)
            changes += layout_keys_change(table, row, folded + 1);
        if (2 * changes > arrlenu(table->rows))
            return folded;
    }
    return keys;
}

// Tries the layouts from the one that reads best. Words need two spaces between columns; numbers do not.
static bool choose(Layout *layout, const Table *table, const Need *needs) {
    size_t count = arrlenu(table->columns), keys = 0, tightest = 1;
    while (keys + 1 < count && column_is_key(&table->columns[keys]))
        keys++;
    for (size_t i = 0; i < count; i++)
        if (table->columns[i].kind == COLUMN_TEXT || table->columns[i].kind == COLUMN_FIGURES)
            tightest = 2;
    size_t worthwhile = keys_worth_folding(table, keys);
    for (int breaking = 0; breaking < 2; breaking++)
        for (layout->folded = 0; layout->folded <= worthwhile; layout->folded++)
            for (layout->gap = breaking ? tightest : 2; layout->gap >= tightest; layout->gap--)
                if (fit(layout, needs, count, breaking))
                    return true;
    layout->folded = keys;
    for (layout->gap = 2; layout->gap > 1; layout->gap--)
        if (fit(layout, needs, count, true))
            return true;
    return false;
}

Layout layout_table(const Table *table) {
    enum { CRAMPED = 8 };
    size_t count = arrlenu(table->columns);
    Need *needs = memory_alloc(count, sizeof *needs);
    for (size_t i = 0; i < count; i++)
        needs[i] = need_of(table, i);
    Layout layout = {.widths = memory_alloc(count, sizeof *layout.widths)};
    if (!choose(&layout, table, needs) && !fit(&layout, needs, count, true)) {
        for (size_t i = 0; i < count; i++)
            needs[i].least = MIN(needs[i].least, CRAMPED + (table->columns[i].has_bars ? BAR_WIDTH : 0));
        layout.gap = 2;
        fit(&layout, needs, count, true);
    }
    free(needs);
    return layout;
}
