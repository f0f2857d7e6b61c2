// Line charts of a time, as SVG in an HTML figure.
#pragma once

#include "result/result.h"

#include <stdio.h>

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

// Draws the lines that have two points or more, in as many charts as their colours need. Sorts their points.
void chart_put(FILE *out, ChartLine *lines, MetricId id, const char *subject);
void chart_free_lines(ChartLine *lines);
