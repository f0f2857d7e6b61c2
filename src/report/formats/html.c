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

static void put_headings(Stream *out, const Table *table) {
    stream_put(out, "<thead><tr>");
    for (const Column *column = table->columns; column < table->columns + arrlenu(table->columns); column++) {
        stream_printf(out, "<th class=\"%s\">", COLUMN_CLASSES[column->kind]);
        for (size_t line = 0; line < arrlenu(column->heading); line++) {
            stream_put(out, !line ? "" : column->has_bars_in_html ? " " : " <br>");
            escape_xml(out, column->heading[line]);
        }
        stream_put(out, column->has_bars_in_html ? "<span class=\"inline\"></span></th>" : "</th>");
    }
    stream_put(out, "</tr></thead>\n");
}

static void put_row(Stream *out, const Table *table, size_t row) {
    const Cell *cells = table->rows[row];
    bool continues = arrlenu(cells) && !*cells->text;
    stream_put(out, continues ? "<tr class=\"continued\">" : "<tr>");
    for (size_t i = 0; i < arrlenu(cells); i++) {
        bool spans = table_cell_spans(table, row, i);
        stream_printf(out, "<td class=\"%s %s\"",
                      COLUMN_CLASSES[spans ? COLUMN_TEXT : table->columns[i].kind],
                      TONE_CLASSES[cells[i].tone]);
        stream_printf(out, spans ? " colspan=\"%zu\">" : ">", arrlenu(table->columns) - i);
        escape_xml(out, cells[i].text);
        if (!spans && table->columns[i].has_bars_in_html)
            stream_printf(out, "<span class=\"inline s0\"><i style=\"width:%.2f%%\"></i></span>",
                          cells[i].bar * 100.0);
        stream_put(out, "</td>");
    }
    stream_put(out, "</tr>\n");
}

static void put_table(Stream *out, const Table *table) {
    bool headed = table_has_headings(table);
    stream_put(out, headed ? "<div class=\"scroll\"><table>" : "<div><table class=\"facts\">");
    if (headed)
        put_headings(out, table);
    for (size_t row = 0; row < arrlenu(table->rows); row++)
        put_row(out, table, row);
    stream_put(out, "</table></div>\n");
}

// Empties the document.
static void put_items(Stream *out, Document *document) {
    for (const Item *item = document->items; item < document->items + arrlenu(document->items); item++) {
        if (item->kind == ITEM_TABLE) {
            put_table(out, &item->table);
            continue;
        }
        stream_printf(out, item->kind == ITEM_HEADING ? "<h2>" : "<p class=\"%s\">",
                      TONE_CLASSES[item->tone]);
        escape_xml(out, item->text);
        stream_put(out, item->kind == ITEM_HEADING ? "</h2>\n" : "</p>\n");
    }
    document_finish(document);
}

static void put_card(Stream *out, Document *document, const char *attributes) {
    if (!arrlenu(document->items))
        return;
    stream_printf(out, "<section%s>\n", attributes);
    put_items(out, document);
    stream_put(out, "</section>\n");
}

static void put_head(Stream *out, const ResultGrid *grid) {
    stream_put(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" "
               "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>dcbench");
    if (arrlenu(grid->runs) == 1 && *grid->runs->device->name) {
        stream_put(out, ": ");
        escape_xml(out, grid->runs->device->name);
    }
    stream_printf(
        out,
        "</title>\n<style>%s</style>\n</head>\n<body>\n<main>\n<header><h1>dcbench</h1><p class=\"quiet\">",
        html_style);
    if (arrlenu(grid->runs) == 1) {
        escape_xml(out, grid->runs->result->date);
        stream_put(out, " <code>");
        escape_xml(out, grid->runs->result->command);
        stream_put(out, "</code>");
    }
    stream_put(out, "</p></header>\n");
}

static void put_contents(Stream *out, const ResultGrid *grid) {
    if (arrlenu(grid->scenes) < 3)
        return;
    stream_put(out, "<nav>");
    for (size_t i = 0; i < arrlenu(grid->scenes); i++) {
        stream_printf(out, "<a href=\"#scene-%zu\">", i + 1);
        escape_xml(out, grid->scenes[i].name ? grid->scenes[i].name : "flags");
        stream_put(out, "</a>");
    }
    stream_put(out, "</nav>\n");
}

static void put_scene(Stream *out, const ResultGrid *grid, size_t index) {
    const GridScene *scene = &grid->scenes[index];
    Document document = {0};
    stream_printf(out, "<section id=\"scene-%zu\">\n", index + 1);
    compose_scene_heading(&document, scene);
    put_items(out, &document);
    if (!scene->has_calls) {
        html_put_thumbnails(out, scene);
        html_put_curves(out, grid, scene);
        html_put_bars(out, grid, scene);
    }
    compose_scene_tables(&document, grid, scene, RUNS_PER_TABLE);
    put_items(out, &document);
    stream_put(out, "</section>\n");
}

static void put_charts(Stream *out, const Chart *charts) {
    if (!charts)
        return;
    stream_put(out, "<section><div class=\"curves\">");
    for (size_t i = 0; i < arrlenu(charts); i++)
        chart_put(out, &charts[i]);
    stream_put(out, "</div></section>\n");
}

void format_html(Stream *out, const FormatInput *input) {
    const ResultGrid *grid = &input->grid;
    Document document = {0};
    put_head(out, grid);
    compose_verdict(&document, input->report);
    put_card(out, &document, " class=\"verdict\"");
    compose_machines(&document, grid);
    compose_warnings(&document, grid);
    put_card(out, &document, "");
    if (!arrlenu(input->report->sections))
        compose_contrasts(&document, grid);
    compose_sections(&document, input->report);
    put_card(out, &document, "");
    put_charts(out, input->report->charts);
    put_contents(out, grid);
    compose_findings(&document, grid);
    put_card(out, &document, "");
    for (size_t i = 0; i < arrlenu(grid->scenes); i++)
        put_scene(out, grid, i);
    stream_put(out, "<footer>\n");
    compose_legend(&document, grid);
    document_add_text(&document, TONE_QUIET, "Made by dcbench " DCBENCH_VERSION ".");
    put_items(out, &document);
    stream_put(out, "</footer>\n</main>\n</body>\n</html>\n");
}
