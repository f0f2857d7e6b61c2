// The document as text for a terminal.
#include "base/containers.h"
#include "base/stream.h"
#include "report/compose.h"
#include "report/formats/writers.h"
#include "report/layout.h"
#include "report/wrap.h"

#include <math.h>

enum { RUNS_PER_TABLE = 4 };

// Holds spaces back until something follows them, so that no line ends in one.
typedef struct {
    Stream *out;
    bool color;
    size_t spaces;
} Pen;

// A cell or a heading, broken into lines.
typedef struct {
    TextSpan *lines;
    size_t width, skipped_lines;
    Tone tone;
    bool to_right;
    const float *bar; // NULL unless its column has bars.
} Box;

static void put_piece(Pen *pen, TextSpan piece, Tone tone) {
    static const char *const codes[] = {[TONE_QUIET] = "2",
                                        [TONE_STRONG] = "1",
                                        [TONE_GOOD] = "32",
                                        [TONE_BAD] = "31",
                                        [TONE_WARNING] = "33"};
    if (!piece.size)
        return;
    bool colored = pen->color && codes[tone];
    stream_printf(pen->out, "%*s", (int)pen->spaces, "");
    if (colored)
        stream_printf(pen->out, "\033[%sm", codes[tone]);
    stream_write(pen->out, piece.start, piece.size);
    if (colored)
        stream_put(pen->out, "\033[0m");
    pen->spaces = 0;
}

static void end_line(Pen *pen) {
    stream_put_char(pen->out, '\n');
    pen->spaces = 0;
}

static void put_bar(Pen *pen, float share) {
    static const char eighths[] = "▏▎▍▌▋▊▉█";
    const size_t size = (sizeof eighths - 1) / 8;
    size_t left = share > 0 ? (size_t)MAX(lroundf(share * BAR_WIDTH * 8), 1) : 0;
    pen->spaces++;
    for (size_t i = 0; i < BAR_WIDTH; i++, left -= MIN(left, 8)) {
        if (left)
            put_piece(pen, (TextSpan){eighths + (MIN(left, 8) - 1) * size, size, 1}, TONE_QUIET);
        else
            pen->spaces++;
    }
}

// Releases the boxes.
static void put_boxes(Pen *pen, Box *boxes, size_t indent, size_t gap) {
    size_t height = 0;
    for (size_t i = 0; i < arrlenu(boxes); i++)
        height = MAX(height, boxes[i].skipped_lines + arrlenu(boxes[i].lines));
    for (size_t line = 0; line < height; line++) {
        pen->spaces = indent;
        for (const Box *box = boxes; box < boxes + arrlenu(boxes); box++) {
            size_t index = line - box->skipped_lines;
            TextSpan piece = index < arrlenu(box->lines) ? box->lines[index] : (TextSpan){0};
            size_t padding = box->width - MIN(box->width, piece.width);
            pen->spaces += box->to_right ? padding : 0;
            put_piece(pen, piece, box->tone);
            pen->spaces += box->to_right ? 0 : padding;
            if (box->bar)
                put_bar(pen, line ? 0 : *box->bar);
            pen->spaces += gap;
        }
        end_line(pen);
    }
    for (size_t i = 0; i < arrlenu(boxes); i++)
        arrfree(boxes[i].lines);
    arrfree(boxes);
}

static void put_paragraph(Pen *pen, const char *text, Tone tone) {
    Box box = {.width = LAYOUT_WIDTH, .tone = tone}, *boxes = NULL;
    wrap_text(text, box.width, &box.lines);
    arrput(boxes, box);
    put_boxes(pen, boxes, 0, 0);
}

static void put_headings(Pen *pen, const Table *table, const Layout *layout) {
    Box *boxes = NULL;
    size_t height = 0, indent = layout->folded ? FOLD_INDENT : 0, width = indent;
    for (size_t i = layout->folded; i < arrlenu(table->columns); i++) {
        const Column *column = &table->columns[i];
        Box box = {.width = layout->widths[i],
                   .to_right = column->kind == COLUMN_NUMBER && !column->has_bars};
        for (size_t line = 0; line < arrlenu(column->heading); line++)
            wrap_text(column->heading[line], box.width, &box.lines);
        height = MAX(height, arrlenu(box.lines));
        width += box.width + (arrlenu(boxes) ? layout->gap : 0);
        arrput(boxes, box);
    }
    for (size_t i = 0; i < arrlenu(boxes); i++)
        if (table->columns[layout->folded + i].kind != COLUMN_FIGURES)
            boxes[i].skipped_lines = height - arrlenu(boxes[i].lines);
    put_boxes(pen, boxes, indent, layout->gap);
    if (!height)
        return;
    Stream rule;
    stream_open(&rule);
    while (width--)
        stream_put_char(&rule, '-');
    put_paragraph(pen, stream_close(&rule), TONE_QUIET);
    free(rule.text);
}

static void put_folded_keys(Pen *pen, const Table *table, const Cell *cells, size_t folded) {
    Stream line;
    stream_open(&line);
    for (size_t i = 0; i < MIN(folded, arrlenu(cells)); i++) {
        const Column *column = &table->columns[i];
        bool named = column->kind == COLUMN_OPTION;
        if (*cells[i].text)
            stream_printf(&line, "%s%s%s%s", line.size ? ", " : "", named ? column->heading[0] : "",
                          named ? "=" : "", cells[i].text);
    }
    put_paragraph(pen, stream_close(&line), cells->tone);
    free(line.text);
}

static void put_row(Pen *pen, const Table *table, const Layout *layout, size_t row) {
    const Cell *cells = table->rows[row];
    if (layout_keys_change(table, row, layout->folded))
        put_folded_keys(pen, table, cells, layout->folded);
    Box *boxes = NULL;
    size_t indent = layout->folded ? FOLD_INDENT : 0, used = indent;
    for (size_t i = layout->folded; i < arrlenu(cells); i++) {
        Box box = {.width = layout->widths[i], .tone = cells[i].tone};
        if (table_cell_spans(table, row, i)) {
            box.width = MAX(box.width, LAYOUT_WIDTH - MIN(used, LAYOUT_WIDTH));
        } else {
            box.to_right = table->columns[i].kind == COLUMN_NUMBER;
            box.bar = table->columns[i].has_bars ? &cells[i].bar : NULL;
            box.width -= box.bar ? 1 + BAR_WIDTH : 0;
        }
        wrap_text(cells[i].text, box.width, &box.lines);
        used += layout->widths[i] + layout->gap;
        arrput(boxes, box);
    }
    put_boxes(pen, boxes, indent, layout->gap);
}

static void put_table(Pen *pen, const Table *table) {
    Layout layout = layout_table(table);
    put_headings(pen, table, &layout);
    for (size_t row = 0; row < arrlenu(table->rows); row++)
        put_row(pen, table, &layout, row);
    free(layout.widths);
}

static bool needs_space(const Item *before, const Item *item) {
    return item->kind != ITEM_TEXT || before->kind == ITEM_TABLE ||
           (before->tone == TONE_WARNING) != (item->tone == TONE_WARNING);
}

void format_table(Stream *out, const FormatInput *input) {
    Document document = {0};
    compose_report(&document, input->report, &input->grid, RUNS_PER_TABLE);
    compose_verdict(&document, input->report);
    Pen pen = {.out = out, .color = input->color};
    for (size_t i = 0; i < arrlenu(document.items); i++) {
        const Item *item = &document.items[i];
        if (i && needs_space(item - 1, item))
            end_line(&pen);
        if (item->kind == ITEM_TABLE)
            put_table(&pen, &item->table);
        else
            put_paragraph(&pen, item->text, item->kind == ITEM_HEADING ? TONE_STRONG : item->tone);
    }
    document_finish(&document);
}
