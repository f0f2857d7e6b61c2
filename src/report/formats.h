// One function for each output format.
#pragma once

#include "analysis/lineup.h"
#include "report/output.h"

#include <stdio.h>

typedef struct {
    const Report *report;
    Lineup lineup; // Of its results.
    bool color;
} FormatInput;

void format_table(FILE *out, const FormatInput *input);
void format_markdown(FILE *out, const FormatInput *input);
void format_csv(FILE *out, const FormatInput *input);
void format_json(FILE *out, const FormatInput *input);
void format_html(FILE *out, const FormatInput *input);
void format_junit(FILE *out, const FormatInput *input);
void format_gbench(FILE *out, const FormatInput *input);
void format_gha(FILE *out, const FormatInput *input);
// The cases' spans in Chrome's trace format, which Perfetto opens.
void format_trace(FILE *out, const FormatInput *input);

// Prints and deletes.
void format_put_json(FILE *out, cJSON *json);
