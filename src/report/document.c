#include "report/document.h"

#include "base/containers.h"
#include "base/text.h"
#include "report/escape.h"

#include <stdarg.h>
#include <string.h>

void document_add_heading(Document *document, const char *text) {
    arrput(document->items, ((Item){.kind = ITEM_HEADING, .text = escape_controls(text_copy(text))}));
}

void document_add_text(Document *document, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arrput(document->items, ((Item){.kind = ITEM_TEXT,
                                    .tone = tone,
                                    .text = escape_controls(text_format_list(format, arguments))}));
    va_end(arguments);
}

Table *document_add_table(Document *document) {
    arrput(document->items, (Item){.kind = ITEM_TABLE});
    return &arrlast(document->items).table;
}

static void table_finish(Table *table) {
    for (size_t column = 0; column < arrlenu(table->columns); column++) {
        texts_free(table->columns[column].heading);
    }
    for (size_t row = 0; row < arrlenu(table->rows); row++) {
        for (size_t column = 0; column < arrlenu(table->rows[row]); column++)
            free(table->rows[row][column].text);
        arrfree(table->rows[row]);
    }
    arrfree(table->columns);
    arrfree(table->rows);
}

void document_finish(Document *document) {
    for (size_t i = 0; i < arrlenu(document->items); i++) {
        free(document->items[i].text);
        table_finish(&document->items[i].table);
    }
    arrfree(document->items);
}

Column *table_add_column(Table *table, ColumnKind kind, const char *heading) {
    Column column = {.kind = kind};
    while (*heading) {
        int length = (int)strcspn(heading, "\n");
        arrput(column.heading, escape_controls(text_format("%.*s", length, heading)));
        heading += length + (heading[length] == '\n');
    }
    arrput(table->columns, column);
    return &arrlast(table->columns);
}

bool table_has_headings(const Table *table) {
    for (size_t i = 0; i < arrlenu(table->columns); i++)
        if (table->columns[i].heading)
            return true;
    return false;
}

bool table_cell_spans(const Table *table, size_t row, size_t column) {
    return column + 1 == arrlenu(table->rows[row]) && column + 1 < arrlenu(table->columns);
}

void table_add_row(Table *table) {
    arrput(table->rows, NULL);
}

Cell *table_add_cell(Table *table, Tone tone, const char *format, ...) {
    Cell **row = &arrlast(table->rows);
    va_list arguments;
    va_start(arguments, format);
    arrput(*row, ((Cell){.text = escape_controls(text_format_list(format, arguments)), .tone = tone}));
    va_end(arguments);
    return &arrlast(*row);
}
