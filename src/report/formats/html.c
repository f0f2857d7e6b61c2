// One self-contained page: the document, with charts between its parts.
#include "report/formats/html.h"

#include "base/containers.h"
#include "base/version.h"
#include "report/compose.h"
#include "report/escape.h"
#include "report/formats/writers.h"

enum { RUNS_PER_TABLE = 6 };

static const char *const TONE_CLASSES[] = {
    [TONE_PLAIN] = "",    [TONE_QUIET] = "quiet", [TONE_STRONG] = "strong",
    [TONE_GOOD] = "good", [TONE_BAD] = "bad",     [TONE_WARNING] = "warning"};
static const char *const COLUMN_CLASSES[] = {[COLUMN_LABEL] = "key",
                                             [COLUMN_OPTION] = "key",
                                             [COLUMN_TEXT] = "text",
                                             [COLUMN_FIGURES] = "figures",
                                             [COLUMN_NUMBER] = "number"};

static void put_headings(FILE *out, const Table *table) {
    fputs("<thead><tr>", out);
    for (const Column *column = table->columns; column < table->columns + arrlenu(table->columns); column++) {
        fprintf(out, "<th class=\"%s\">", COLUMN_CLASSES[column->kind]);
        for (size_t line = 0; line < arrlenu(column->heading); line++) {
            fputs(!line ? "" : column->has_bars_in_html ? " " : " <br>", out);
            escape_xml(out, column->heading[line]);
        }
        fputs(column->has_bars_in_html ? "<span class=\"inline\"></span></th>" : "</th>", out);
    }
    fputs("</tr></thead>\n", out);
}

static void put_row(FILE *out, const Table *table, size_t row) {
    const Cell *cells = table->rows[row];
    bool continues = arrlenu(cells) && !*cells->text;
    fputs(continues ? "<tr class=\"continued\">" : "<tr>", out);
    for (size_t i = 0; i < arrlenu(cells); i++) {
        bool spans = table_cell_spans(table, row, i);
        fprintf(out, "<td class=\"%s %s\"", COLUMN_CLASSES[spans ? COLUMN_TEXT : table->columns[i].kind],
                TONE_CLASSES[cells[i].tone]);
        fprintf(out, spans ? " colspan=\"%zu\">" : ">", arrlenu(table->columns) - i);
        escape_xml(out, cells[i].text);
        if (!spans && table->columns[i].has_bars_in_html)
            fprintf(out, "<span class=\"inline s0\"><i style=\"width:%.2f%%\"></i></span>",
                    cells[i].bar * 100.0);
        fputs("</td>", out);
    }
    fputs("</tr>\n", out);
}

static void put_table(FILE *out, const Table *table) {
    bool headed = table_has_headings(table);
    fputs(headed ? "<div class=\"scroll\"><table>" : "<div><table class=\"facts\">", out);
    if (headed)
        put_headings(out, table);
    for (size_t row = 0; row < arrlenu(table->rows); row++)
        put_row(out, table, row);
    fputs("</table></div>\n", out);
}

// Empties the document.
static void put_items(FILE *out, Document *document) {
    for (const Item *item = document->items; item < document->items + arrlenu(document->items); item++) {
        if (item->kind == ITEM_TABLE) {
            put_table(out, &item->table);
            continue;
        }
        fprintf(out, item->kind == ITEM_HEADING ? "<h2>" : "<p class=\"%s\">", TONE_CLASSES[item->tone]);
        escape_xml(out, item->text);
        fputs(item->kind == ITEM_HEADING ? "</h2>\n" : "</p>\n", out);
    }
    document_finish(document);
}

static void put_card(FILE *out, Document *document, const char *attributes) {
    if (!arrlenu(document->items))
        return;
    fprintf(out, "<section%s>\n", attributes);
    put_items(out, document);
    fputs("</section>\n", out);
}

static void put_head(FILE *out, const ResultGrid *grid) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>dcbench",
          out);
    if (arrlenu(grid->runs) == 1 && *grid->runs->device->name) {
        fputs(": ", out);
        escape_xml(out, grid->runs->device->name);
    }
    fprintf(
        out,
        "</title>\n<style>%s</style>\n</head>\n<body>\n<main>\n<header><h1>dcbench</h1><p class=\"quiet\">",
        html_style);
    if (arrlenu(grid->runs) == 1) {
        escape_xml(out, grid->runs->result->date);
        fputs(" <code>", out);
        escape_xml(out, grid->runs->result->command);
        fputs("</code>", out);
    }
    fputs("</p></header>\n", out);
}

static void put_contents(FILE *out, const ResultGrid *grid) {
    if (arrlenu(grid->scenes) < 3)
        return;
    fputs("<nav>", out);
    for (size_t i = 0; i < arrlenu(grid->scenes); i++) {
        fprintf(out, "<a href=\"#scene-%zu\">", i + 1);
        escape_xml(out, grid->scenes[i].name ? grid->scenes[i].name : "flags");
        fputs("</a>", out);
    }
    fputs("</nav>\n", out);
}

static void put_scene(FILE *out, const ResultGrid *grid, size_t index) {
    const GridScene *scene = &grid->scenes[index];
    Document document = {0};
    fprintf(out, "<section id=\"scene-%zu\">\n", index + 1);
    compose_scene_heading(&document, scene);
    put_items(out, &document);
    if (!scene->has_calls) {
        html_put_thumbnails(out, scene);
        html_put_curves(out, grid, scene);
        html_put_bars(out, grid, scene);
    }
    compose_scene_tables(&document, grid, scene, RUNS_PER_TABLE);
    put_items(out, &document);
    fputs("</section>\n", out);
}

static void put_charts(FILE *out, const Chart *charts) {
    if (!charts)
        return;
    fputs("<section><div class=\"curves\">", out);
    for (size_t i = 0; i < arrlenu(charts); i++)
        chart_put(out, &charts[i]);
    fputs("</div></section>\n", out);
}

void format_html(FILE *out, const FormatInput *input) {
    const ResultGrid *grid = &input->grid;
    Document document = {0};
    put_head(out, grid);
    compose_verdict(&document, input->report);
    put_card(out, &document, " class=\"verdict\"");
    compose_machines(&document, grid);
    compose_warnings(&document, grid);
    put_card(out, &document, "");
    compose_sections(&document, input->report);
    put_card(out, &document, "");
    put_charts(out, input->report->charts);
    put_contents(out, grid);
    compose_findings(&document, grid);
    put_card(out, &document, "");
    for (size_t i = 0; i < arrlenu(grid->scenes); i++)
        put_scene(out, grid, i);
    fputs("<footer>\n", out);
    compose_legend(&document, grid);
    document_add_text(&document, TONE_QUIET, "Made by dcbench " DCBENCH_VERSION ".");
    put_items(out, &document);
    fputs("</footer>\n</main>\n</body>\n</html>\n", out);
}
