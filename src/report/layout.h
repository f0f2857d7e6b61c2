// Fits a table into a terminal's width.
#pragma once

#include "report/document.h"

enum { LAYOUT_WIDTH = 100, BAR_WIDTH = 5, FOLD_INDENT = 2 };

typedef struct {
    size_t *widths; // Of each column, bars included; free() it.
    size_t gap;
    size_t folded; // So many leading key columns become lines of their own, above their rows.
} Layout;

Layout layout_table(const Table *table);

// Whether any of the first `keys` cells of a row says something new.
bool layout_keys_change(const Table *table, size_t row, size_t keys);
