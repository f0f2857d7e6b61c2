// The document as GitHub-flavoured Markdown.
#include "base/containers.h"
#include "report/compose.h"
#include "report/escape.h"
#include "report/formats/writers.h"

#include <ctype.h>

enum { RUNS_PER_TABLE = 8 };

static void put_cell(Stream *out, const Cell *cell) {
    // Words such as "failed" stand out; a larger figure need not be bad news.
    const char *mark = cell->tone == TONE_BAD && isalpha((unsigned char)*cell->text) ? "**" : "";
    stream_put(out, mark);
    escape_markdown(out, cell->text);
    stream_put(out, mark);
}

// A table without headings is one of names and values.
static void put_list(Stream *out, const Table *table) {
    for (size_t row = 0; row < arrlenu(table->rows); row++) {
        for (size_t i = 0; i < arrlenu(table->rows[row]); i++) {
            stream_put(out, i ? ": " : "- ");
            put_cell(out, &table->rows[row][i]);
        }
        stream_put_char(out, '\n');
    }
}

static void put_table(Stream *out, const Table *table) {
    size_t count = arrlenu(table->columns);
    for (const Column *column = table->columns; column < table->columns + count; column++) {
        stream_put(out, "| ");
        for (size_t line = 0; line < arrlenu(column->heading); line++) {
            stream_put(out, !line ? "" : column->kind == COLUMN_FIGURES ? "; " : " ");
            escape_markdown(out, column->heading[line]);
        }
        stream_put_char(out, ' ');
    }
    stream_put(out, "|\n");
    for (size_t i = 0; i < count; i++)
        stream_put(out, table->columns[i].kind == COLUMN_NUMBER ? "|--:" : "|---");
    stream_put(out, "|\n");
    for (size_t row = 0; row < arrlenu(table->rows); row++) {
        for (size_t i = 0; i < count; i++) {
            stream_put(out, "| ");
            if (i < arrlenu(table->rows[row]))
                put_cell(out, &table->rows[row][i]);
            stream_put_char(out, ' ');
        }
        stream_put(out, "|\n");
    }
}

void format_markdown(Stream *out, const FormatInput *input) {
    Document document = {0};
    compose_verdict(&document, input->report);
    if (document.items)
        document.items->kind = ITEM_HEADING;
    compose_report(&document, input->report, &input->grid, RUNS_PER_TABLE);
    for (size_t i = 0; i < arrlenu(document.items); i++) {
        const Item *item = &document.items[i];
        stream_put(out, i ? "\n" : "");
        if (item->kind != ITEM_TABLE) {
            stream_put(out, item->kind == ITEM_HEADING ? "### " : item->tone == TONE_WARNING ? "> " : "");
            escape_markdown(out, item->text);
            stream_put_char(out, '\n');
        } else if (table_has_headings(&item->table)) {
            put_table(out, &item->table);
        } else {
            put_list(out, &item->table);
        }
    }
    document_finish(&document);
}
