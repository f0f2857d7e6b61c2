// Line charts of a time, as SVG in an HTML figure.
#pragma once

#include "base/stream.h"
#include "result/result.h"

typedef struct {
    double x;      // Spaced evenly: a logarithm, for a sweep.
    char tick[24]; // What the axis says there.
    const CaseResult *measured;
} ChartPoint;

// Growable arrays (base/containers.h), owned.
typedef struct {
    char *name;
    ChartPoint *points;
} ChartLine;

typedef struct {
    double x;
    char *text;
} ChartMark;

typedef struct {
    char *subject;
    MetricId metric;
    bool is_zoomed; // Its axis need not start at zero.
    ChartLine *lines;
    ChartMark *marks;
} Chart;

// Draws the lines that have two points or more, in as many figures as their colours need. Sorts their points.
void chart_put(Stream *out, const Chart *chart);
void chart_finish(Chart *chart);
