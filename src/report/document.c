#include "report/document.h"

#include "base/containers.h"
#include "base/text.h"
#include "report/escape.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static char *plain_text(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = memory_alloc(size, 1);
    vsnprintf(text, size, format, arguments);
    return escape_controls(text);
}

void document_add_heading(Document *document, const char *text) {
    arrput(document->items, ((Item){.kind = ITEM_HEADING, .text = escape_controls(text_copy(text))}));
}

void document_add_text(Document *document, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    arrput(document->items, ((Item){.kind = ITEM_TEXT, .tone = tone, .text = plain_text(format, arguments)}));
    va_end(arguments);
}

Table *document_add_table(Document *document) {
    arrput(document->items, (Item){.kind = ITEM_TABLE});
    return &arrlast(document->items).table;
}

static void table_finish(Table *table) {
    for (size_t column = 0; column < arrlenu(table->columns); column++) {
        for (size_t line = 0; line < arrlenu(table->columns[column].heading); line++)
            free(table->columns[column].heading[line]);
        arrfree(table->columns[column].heading);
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
    arrput(*row, ((Cell){.text = plain_text(format, arguments), .tone = tone}));
    va_end(arguments);
    return &arrlast(*row);
}

static NumberText number_text(const char *format, int decimals, double value, const char *suffix) {
    NumberText number = {"-"};
    if (isfinite(value))
        snprintf(number.text, sizeof number.text, format, decimals, value, suffix);
    return number;
}

// For three digits.
static int decimals_of(double value) {
    return value >= 99.95                   ? 0
           : value >= 9.995                 ? 1
           : value >= 0.9995                ? 2
           : value >= 0.00995 || value == 0 ? 3
                                            : 4;
}

NumberText number_figure(double value) {
    const char *suffix = value >= 999.5e6 ? "g" : value >= 999.5e3 ? "m" : value >= 99999.5 ? "k" : "";
    value /= *suffix == 'g' ? 1e9 : *suffix == 'm' ? 1e6 : *suffix == 'k' ? 1e3 : 1;
    return number_text("%.*f%s", decimals_of(value), value, suffix);
}

NumberText number_count(double value) {
    return value < 99999.5 ? number_text("%.*f%s", 0, value, "") : number_figure(value);
}

NumberText number_ratio(double ratio) {
    return number_text("%.*f%s", ratio < 0.0995 ? decimals_of(ratio) : MIN(decimals_of(ratio), 2), ratio,
                       "x");
}

NumberText number_change(double ratio) {
    double percent = (ratio - 1) * 100;
    return number_text("%+.*f%s", fabs(percent) < 9.95, percent, "%");
}
