// Headings, sentences and tables, which the terminal, Markdown and HTML each draw in their own way.
// Arrays are growable ones (base/containers.h). Texts are owned, and free of control characters.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef enum { TONE_PLAIN, TONE_QUIET, TONE_STRONG, TONE_GOOD, TONE_BAD, TONE_WARNING } Tone;

typedef enum {
    COLUMN_LABEL,  // Names its row. Such columns come first; an empty cell repeats the one above.
    COLUMN_OPTION, // The same, where a value needs its heading to be understood.
    COLUMN_TEXT,
    COLUMN_FIGURES, // Text that is never broken, and whose spaces align its parts.
    COLUMN_NUMBER,
} ColumnKind;

typedef struct {
    char **heading; // Its lines.
    ColumnKind kind;
    bool has_bars;
    bool has_bars_in_html; // Too, where no chart stands above the table.
} Column;

typedef struct {
    char *text;
    Tone tone;
    float bar; // 0 to 1.
} Cell;

typedef struct {
    Column *columns;
    Cell **rows; // The last cell of a short row takes the remaining columns.
} Table;

typedef enum { ITEM_HEADING, ITEM_TEXT, ITEM_TABLE } ItemKind;

typedef struct {
    ItemKind kind;
    Tone tone;
    char *text;
    Table table;
} Item;

typedef struct {
    Item *items;
} Document;

void document_add_heading(Document *document, const char *text);
void document_add_text(Document *document, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
// Valid until the next item is added.
Table *document_add_table(Document *document);
void document_finish(Document *document);

// '\n' divides the heading's lines.
Column *table_add_column(Table *table, ColumnKind kind, const char *heading);
bool table_has_headings(const Table *table);
// Whether the cell takes the remaining columns.
bool table_cell_spans(const Table *table, size_t row, size_t column);
void table_add_row(Table *table);
// To the last row.
Cell *table_add_cell(Table *table, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool column_is_key(const Column *column) {
    return column->kind == COLUMN_LABEL || column->kind == COLUMN_OPTION;
}
