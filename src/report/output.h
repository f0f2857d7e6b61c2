// Sends what a command has to say to standard output and to the --output files, each in its format.
#pragma once

#include "options/settings.h"
#include "result/result.h"

#include <cJSON.h>

// A command's conclusions, in a form that every format can show. Its arrays are growable ones
// (base/containers.h), and it owns its strings, which are plain text.
typedef struct {
    char *title;
    char **lines;    // Sentences before the table.
    char **headings; // Of the table; none if there is no table.
    char ***rows;
    char **notes; // Sentences after it.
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
    cJSON *json;       // If set, the JSON output in place of the results. Owned.
} Report;

Section *report_add_section(Report *report, const char *title);
void report_finish(Report *report);

// Call before measuring. Checks the formats, that each file (screenshot and trace too) can be written, and
// that none is one of `inputs` or named twice. Touches no file. Gives EXIT_DONE or the exit code.
ExitCode output_check(const Settings *settings, const char *const *inputs, size_t input_count, Error *error);

// Whether an output is a page, or a result file that may become one.
bool output_wants_thumbnails(const Settings *settings);

// Files are replaced atomically; one that exists is left alone if no case was measured. Tries every output,
// and is false if one failed.
bool output_write(const Settings *settings, const Report *report, Error *error);
