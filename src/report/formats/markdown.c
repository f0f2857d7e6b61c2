// The document as GitHub-flavoured Markdown.
#include "base/containers.h"
#include "report/compose.h"
#include "report/escape.h"
#include "report/formats/writers.h"

#include <ctype.h>

enum { RUNS_PER_TABLE = 8 };

static void put_cell(FILE *out, const Cell *cell) {
    // Words such as "failed" stand out; a larger figure need not be bad news.
    const char *mark = cell->tone == TONE_BAD && isalpha((unsigned char)*cell->text) ? "**" : "";
    fputs(mark, out);
    escape_markdown(out, cell->text);
    fputs(mark, out);
}

// A table without headings is one of names and values.
static void put_list(FILE *out, const Table *table) {
    for (size_t row = 0; row < arrlenu(table->rows); row++) {
        for (size_t i = 0; i < arrlenu(table->rows[row]); i++) {
            fputs(i ? ": " : "- ", out);
            put_cell(out, &table->rows[row][i]);
        }
        fputc('\n', out);
    }
}

static void put_table(FILE *out, const Table *table) {
    size_t count = arrlenu(table->columns);
    for (const Column *column = table->columns; column < table->columns + count; column++) {
        fputs("| ", out);
        for (size_t line = 0; line < arrlenu(column->heading); line++) {
            fputs(!line ? "" : column->kind == COLUMN_FIGURES ? "; " : " ", out);
            escape_markdown(out, column->heading[line]);
        }
        fputc(' ', out);
    }
    fputs("|\n", out);
    for (size_t i = 0; i < count; i++)
        fputs(table->columns[i].kind == COLUMN_NUMBER ? "|--:" : "|---", out);
    fputs("|\n", out);
    for (size_t row = 0; row < arrlenu(table->rows); row++) {
        for (size_t i = 0; i < count; i++) {
            fputs("| ", out);
            if (i < arrlenu(table->rows[row]))
                put_cell(out, &table->rows[row][i]);
            fputc(' ', out);
        }
        fputs("|\n", out);
    }
}

void format_markdown(FILE *out, const FormatInput *input) {
    Document document = {0};
    compose_verdict(&document, input->report);
    if (document.items)
        document.items->kind = ITEM_HEADING;
    compose_report(&document, input->report, &input->grid, RUNS_PER_TABLE);
    for (size_t i = 0; i < arrlenu(document.items); i++) {
        const Item *item = &document.items[i];
        fputs(i ? "\n" : "", out);
        if (item->kind != ITEM_TABLE) {
            fputs(item->kind == ITEM_HEADING ? "### " : item->tone == TONE_WARNING ? "> " : "", out);
            escape_markdown(out, item->text);
            fputc('\n', out);
        } else if (table_has_headings(&item->table)) {
            put_table(out, &item->table);
        } else {
            put_list(out, &item->table);
        }
    }
    document_finish(&document);
}
