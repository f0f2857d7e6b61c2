// What a command has to say, whatever the format.
#pragma once

#include "analysis/verdict.h"
#include "report/chart.h"

#include <cJSON.h>

// A command's conclusions, in a form that every format can show. Its arrays are growable ones
// (base/containers.h), and it owns its strings, which are plain text.
typedef struct {
    char *title;
    char **lines;     // Sentences before the table.
    char **headings;  // Of the table; none if there is no table.
    char ***rows;     // The last cell of a short row is a sentence in place of the rest.
    bool has_reasons; // CSV has its column for such sentences even if there is none.
    char **notes;     // Sentences after it.
} Section;

// One thing that passed or failed, for formats that list tests.
typedef struct {
    char *name;
    Status status;
    char *message;
} Check;

typedef struct {
    const Result *results; // Borrowed; several are shown side by side.
    size_t result_count;
    Section *sections; // If there are any, text formats show them in place of the results' tables.
    Check *checks;     // If there are any, they stand in place of the cases as tests.
    Chart *charts;     // For HTML, after the sections.
    cJSON *json;       // If set, the JSON output in place of the results. Owned.
    Verdict verdict;
    char *verdict_line; // The sentence that states it, or NULL. Owned.
} Report;

Section *report_add_section(Report *report, const char *title_format, ...) PRINTF_LIKE(2, 3);
void report_add_check(Report *report, const char *name, Status status, const char *message);
// Ends a table's row with "skipped: why" or "failed: why", and is true, if the case has no figures.
bool row_add_status(char ***row, const CaseResult *measured);
void report_finish(Report *report);
