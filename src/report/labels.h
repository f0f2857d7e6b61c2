// What tells a scene's rows apart: the case's label, and the options that vary.
#pragma once

#include "analysis/result_grid.h"
#include "options/table.h"
#include "report/document.h"

typedef struct {
    const Option *option; // NULL for the cases' labels.
    char **values;        // One for each row.
    size_t changes;       // From one row to the next.
    bool derived;         // It follows from the others, as an `auto` does.
} LabelColumn;

// Growable arrays (base/containers.h), owned.
typedef struct {
    LabelColumn *columns; // Those that change least come first. None for a lone case without a label.
    char *shared;         // "draws=900, threads=4": what all the names have in common. May be empty.
} Labels;

// Derived columns describe the first run that has each case.
Labels labels_make(const GridScene *scene, bool with_derived);
void labels_finish(Labels *labels);

void labels_add_columns(const Labels *labels, Table *table);
// Starts a row of the table.
void labels_add_row(const Labels *labels, size_t row, Table *table);
// "sorted, threads=4", without derived options and `left_out`, which may be NULL. May be empty; free() it.
char *labels_text(const Labels *labels, size_t row, const Option *left_out);
