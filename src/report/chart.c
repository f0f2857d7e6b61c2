#include "report/chart.h"

#include "base/containers.h"
#include "report/escape.h"
#include "report/number.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 440, HEIGHT = 220, LEFT = 44, RIGHT = WIDTH - 34, TOP = 12, BOTTOM = HEIGHT - 24, COLORS = 8 };
enum { MOST_DOTS = 120 }; // More would merge.

typedef struct {
    Stream *out;
    const Chart *chart;
    const ChartLine *lines[COLORS];
    size_t line_count;
    double x_low, x_high;
    double y_low, y_high, y_step; // Powers of ten, if `logarithmic`.
    bool logarithmic;
} Figure;

static const Metric *metric_at(const Figure *figure, const ChartPoint *point) {
    const Metric *metric = &point->measured->metrics[figure->chart->metric];
    return metric->value > 0 ? metric : NULL;
}

static int by_x(const void *left, const void *right) {
    double a = ((const ChartPoint *)left)->x, b = ((const ChartPoint *)right)->x;
    return (a > b) - (a < b);
}

// A growable array, in the order of x.
static ChartPoint *all_points(const Figure *figure) {
    ChartPoint *points = NULL;
    for (size_t line = 0; line < figure->line_count; line++)
        for (size_t i = 0; i < arrlenu(figure->lines[line]->points); i++)
            if (metric_at(figure, &figure->lines[line]->points[i]))
                arrput(points, figure->lines[line]->points[i]);
    if (points)
        qsort(points, arrlenu(points), sizeof *points, by_x);
    return points;
}

static void choose_scales(Figure *figure, const ChartPoint *points) {
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < arrlenu(points); i++) {
        const Metric *metric = &points[i].measured->metrics[figure->chart->metric];
        least = fmin(least, metric->value);
        most = fmax(most, fmax(metric->value, metric->high));
    }
    figure->x_low = points->x;
    figure->x_high = arrlast(points).x;
    figure->logarithmic = most > 30 * least;
    if (figure->logarithmic) {
        figure->y_low = floor(log10(least));
        figure->y_high = ceil(log10(most));
        figure->y_step = ceil((figure->y_high - figure->y_low) / 6);
        return;
    }
    double span = figure->chart->is_zoomed ? fmax(most - least, most / 10) : most;
    double decade = pow(10, floor(log10(span / 5))), steps = span / 5 / decade;
    figure->y_step = decade * (steps > 5 ? 10 : steps > 2 ? 5 : steps > 1 ? 2 : 1);
    figure->y_low = floor((most - span) / figure->y_step) * figure->y_step;
    figure->y_high = ceil(most / figure->y_step) * figure->y_step;
}

static double x_of(const Figure *figure, double x) {
    return LEFT + (RIGHT - LEFT) * (x - figure->x_low) / (figure->x_high - figure->x_low);
}

static double y_of(const Figure *figure, double value) {
    double y = fmax(figure->logarithmic ? log10(value) : value, figure->y_low);
    return BOTTOM - (BOTTOM - TOP) * (y - figure->y_low) / (figure->y_high - figure->y_low);
}

static void put_axes(const Figure *figure, const ChartPoint *points) {
    enum { CHARACTER_WIDTH = 7, MOST_STEPS = 10 };
    for (int step = 0;
         step < MOST_STEPS && figure->y_low + step * figure->y_step <= figure->y_high + figure->y_step / 2;
         step++) {
        double y = figure->y_low + step * figure->y_step, value = figure->logarithmic ? pow(10, y) : y;
        stream_printf(figure->out,
                      "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>"
                      "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g%s</text>",
                      LEFT, RIGHT, y_of(figure, value), y_of(figure, value), LEFT - 8,
                      y_of(figure, value) + 4,
                      value / (value >= 1e6   ? 1e6
                               : value >= 1e4 ? 1e3
                                              : 1),
                      value >= 1e6   ? "m"
                      : value >= 1e4 ? "k"
                                     : "");
    }
    double taken = -INFINITY;
    for (const ChartPoint *point = points; point < points + arrlenu(points); point++) {
        double x = x_of(figure, point->x), half = (double)(strlen(point->tick) + 1) * CHARACTER_WIDTH / 2;
        if (x - half < taken)
            continue;
        taken = x + half;
        stream_printf(figure->out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x, HEIGHT - 6);
        escape_xml(figure->out, point->tick);
        stream_put(figure->out, "</text>");
    }
}

static void put_line(const Figure *figure, size_t index) {
    Stream *out = figure->out;
    const ChartPoint *points = figure->lines[index]->points, *end = points + arrlenu(points);
    stream_printf(out, "\n<g class=\"s%zu\"><polyline points=\"", index);
    for (const ChartPoint *point = points; point < end; point++)
        if (metric_at(figure, point))
            stream_printf(out, "%.1f,%.1f ", x_of(figure, point->x),
                          y_of(figure, point->measured->metrics[figure->chart->metric].value));
    stream_put(out, "\"/>");
    for (const ChartPoint *point = points; point < end && end - points <= MOST_DOTS; point++) {
        const Metric *metric = metric_at(figure, point);
        double x = x_of(figure, point->x);
        if (!metric)
            continue;
        if (metric->low <= metric->high)
            stream_printf(out, "<line x1=\"%.0f\" x2=\"%.0f\" y1=\"%.1f\" y2=\"%.1f\"/>", x, x,
                          y_of(figure, metric->low), y_of(figure, metric->high));
        stream_printf(out, "<circle cx=\"%.0f\" cy=\"%.1f\" r=\"3\"><title>", x, y_of(figure, metric->value));
        escape_xml(out, point->tick);
        stream_printf(out, ": %s %s</title></circle>", number_figure(metric->value).text,
                      metric_table[figure->chart->metric].unit);
    }
    stream_put(out, "</g>");
}

static void put_marks(const Figure *figure) {
    enum { LINE_HEIGHT = 12, LINES = 4 };
    const ChartMark *marks = figure->chart->marks;
    for (size_t i = 0; i < arrlenu(marks); i++) {
        double x = x_of(figure, marks[i].x);
        bool on_left = x > WIDTH / 2.0;
        if (x < LEFT || x > RIGHT)
            continue;
        stream_printf(figure->out, "<path d=\"M%.1f %dV%d\"/><text x=\"%.1f\" y=\"%zu\" text-anchor=\"%s\">",
                      x, TOP, BOTTOM, on_left ? x - 4 : x + 4, TOP + LINE_HEIGHT * (1 + i % LINES),
                      on_left ? "end" : "start");
        escape_xml(figure->out, marks[i].text);
        stream_put(figure->out, "</text>");
    }
}

static void put_figure(Figure *figure) {
    Stream *out = figure->out;
    ChartPoint *points = all_points(figure);
    if (points && points->x < arrlast(points).x) {
        choose_scales(figure, points);
        stream_printf(out, "<figure><figcaption><b>%s</b> %s%s, ", metric_table[figure->chart->metric].label,
                      metric_table[figure->chart->metric].unit, figure->logarithmic ? " on a log scale" : "");
        escape_xml(out, figure->chart->subject);
        stream_printf(out, "</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\">", WIDTH, HEIGHT);
        put_axes(figure, points);
        for (size_t i = 0; i < figure->line_count; i++)
            put_line(figure, i);
        put_marks(figure);
        stream_put(out, "</svg><div class=\"legend\">");
        for (size_t i = 0; i < figure->line_count && *figure->lines[i]->name; i++) {
            stream_printf(out, "<span class=\"s%zu\">", i);
            escape_xml(out, figure->lines[i]->name);
            stream_put(out, "</span>");
        }
        stream_put(out, "</div></figure>\n");
    }
    arrfree(points);
    figure->line_count = 0;
}

void chart_put(Stream *out, const Chart *chart) {
    Figure figure = {.out = out, .chart = chart};
    ChartLine *lines = chart->lines;
    for (size_t i = 0; i < arrlenu(lines); i++) {
        if (arrlenu(lines[i].points) < 2)
            continue;
        qsort(lines[i].points, arrlenu(lines[i].points), sizeof *lines->points, by_x);
        figure.lines[figure.line_count++] = &lines[i];
        if (figure.line_count == COLORS)
            put_figure(&figure);
    }
    put_figure(&figure);
}

void chart_finish(Chart *chart) {
    for (size_t i = 0; i < arrlenu(chart->lines); i++) {
        free(chart->lines[i].name);
        arrfree(chart->lines[i].points);
    }
    for (size_t i = 0; i < arrlenu(chart->marks); i++)
        free(chart->marks[i].text);
    arrfree(chart->lines);
    arrfree(chart->marks);
    free(chart->subject);
}
