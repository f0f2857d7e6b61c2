#include "report/chart.h"

#include "base/containers.h"
#include "report/escape.h"
#include "report/number.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 440, HEIGHT = 220, LEFT = 44, RIGHT = WIDTH - 34, TOP = 12, BOTTOM = HEIGHT - 24, COLORS = 8 };

typedef struct {
    FILE *out;
    MetricId id;
    const ChartLine *lines[COLORS];
    size_t line_count;
    double x_low, x_high;
    double y_low, y_high, y_step; // Powers of ten, if `logarithmic`.
    bool logarithmic;
} Chart;

static const Metric *metric_at(const Chart *chart, const ChartPoint *point) {
    const Metric *metric = &point->measured->metrics[chart->id];
    return metric->value > 0 ? metric : NULL;
}

static int by_x(const void *left, const void *right) {
    double a = ((const ChartPoint *)left)->x, b = ((const ChartPoint *)right)->x;
    return (a > b) - (a < b);
}

// A growable array, in the order of x.
static ChartPoint *all_points(const Chart *chart) {
    ChartPoint *points = NULL;
    for (size_t line = 0; line < chart->line_count; line++)
        for (size_t i = 0; i < arrlenu(chart->lines[line]->points); i++)
            if (metric_at(chart, &chart->lines[line]->points[i]))
                arrput(points, chart->lines[line]->points[i]);
    if (points)
        qsort(points, arrlenu(points), sizeof *points, by_x);
    return points;
}

static void choose_scales(Chart *chart, const ChartPoint *points) {
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < arrlenu(points); i++) {
        const Metric *metric = &points[i].measured->metrics[chart->id];
        least = fmin(least, metric->value);
        most = fmax(most, fmax(metric->value, metric->high));
    }
    chart->x_low = points->x;
    chart->x_high = arrlast(points).x;
    chart->logarithmic = most > 30 * least;
    if (chart->logarithmic) {
        chart->y_low = floor(log10(least));
        chart->y_high = ceil(log10(most));
        chart->y_step = ceil((chart->y_high - chart->y_low) / 6);
        return;
    }
    double decade = pow(10, floor(log10(most / 5))), steps = most / 5 / decade;
    chart->y_step = decade * (steps > 5 ? 10 : steps > 2 ? 5 : steps > 1 ? 2 : 1);
    chart->y_low = 0;
    chart->y_high = ceil(most / chart->y_step) * chart->y_step;
}

static double x_of(const Chart *chart, double x) {
    return LEFT + (RIGHT - LEFT) * (x - chart->x_low) / (chart->x_high - chart->x_low);
}

static double y_of(const Chart *chart, double ms) {
    double y = fmax(chart->logarithmic ? log10(ms) : ms, chart->y_low);
    return BOTTOM - (BOTTOM - TOP) * (y - chart->y_low) / (chart->y_high - chart->y_low);
}

static void put_axes(const Chart *chart, const ChartPoint *points) {
    enum { CHARACTER_WIDTH = 7, MOST_STEPS = 10 };
    for (int step = 0; step < MOST_STEPS && chart->y_low + step * chart->y_step <= chart->y_high + 1e-9;
         step++) {
        double y = chart->y_low + step * chart->y_step, ms = chart->logarithmic ? pow(10, y) : y;
        fprintf(chart->out,
                "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g</text>",
                LEFT, RIGHT, y_of(chart, ms), y_of(chart, ms), LEFT - 8, y_of(chart, ms) + 4, ms);
    }
    double taken = -INFINITY;
    for (const ChartPoint *point = points; point < points + arrlenu(points); point++) {
        double x = x_of(chart, point->x), half = (double)(strlen(point->tick) + 1) * CHARACTER_WIDTH / 2;
        if (x - half < taken)
            continue;
        taken = x + half;
        fprintf(chart->out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x, HEIGHT - 6);
        escape_xml(chart->out, point->tick);
        fputs("</text>", chart->out);
    }
}

static void put_line(const Chart *chart, size_t index) {
    FILE *out = chart->out;
    const ChartPoint *points = chart->lines[index]->points, *end = points + arrlenu(points);
    fprintf(out, "\n<g class=\"s%zu\"><polyline points=\"", index);
    for (const ChartPoint *point = points; point < end; point++)
        if (metric_at(chart, point))
            fprintf(out, "%.1f,%.1f ", x_of(chart, point->x),
                    y_of(chart, point->measured->metrics[chart->id].value));
    fputs("\"/>", out);
    for (const ChartPoint *point = points; point < end; point++) {
        const Metric *metric = metric_at(chart, point);
        double x = x_of(chart, point->x);
        if (!metric)
            continue;
        if (metric->low <= metric->high)
            fprintf(out, "<line x1=\"%.0f\" x2=\"%.0f\" y1=\"%.1f\" y2=\"%.1f\"/>", x, x,
                    y_of(chart, metric->low), y_of(chart, metric->high));
        fprintf(out, "<circle cx=\"%.0f\" cy=\"%.1f\" r=\"3\"><title>", x, y_of(chart, metric->value));
        escape_xml(out, point->tick);
        fprintf(out, ": %s ms</title></circle>", number_figure(metric->value).text);
    }
    fputs("</g>", out);
}

static void put_figure(Chart *chart, const char *subject) {
    FILE *out = chart->out;
    ChartPoint *points = all_points(chart);
    if (points && points->x < arrlast(points).x) {
        choose_scales(chart, points);
        fprintf(out, "<figure><figcaption><b>%s</b> ms%s, ", metric_table[chart->id].label,
                chart->logarithmic ? " on a log scale" : "");
        escape_xml(out, subject);
        fprintf(out, "</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\">", WIDTH, HEIGHT);
        put_axes(chart, points);
        for (size_t i = 0; i < chart->line_count; i++)
            put_line(chart, i);
        fputs("</svg><div class=\"legend\">", out);
        for (size_t i = 0; i < chart->line_count && *chart->lines[i]->name; i++) {
            fprintf(out, "<span class=\"s%zu\">", i);
            escape_xml(out, chart->lines[i]->name);
            fputs("</span>", out);
        }
        fputs("</div></figure>\n", out);
    }
    arrfree(points);
    chart->line_count = 0;
}

void chart_put(FILE *out, ChartLine *lines, MetricId id, const char *subject) {
    Chart chart = {.out = out, .id = id};
    for (size_t i = 0; i < arrlenu(lines); i++) {
        if (arrlenu(lines[i].points) < 2)
            continue;
        qsort(lines[i].points, arrlenu(lines[i].points), sizeof *lines->points, by_x);
        chart.lines[chart.line_count++] = &lines[i];
        if (chart.line_count == COLORS)
            put_figure(&chart, subject);
    }
    put_figure(&chart, subject);
}

void chart_free_lines(ChartLine *lines) {
    for (size_t i = 0; i < arrlenu(lines); i++) {
        free(lines[i].name);
        arrfree(lines[i].points);
    }
    arrfree(lines);
}
