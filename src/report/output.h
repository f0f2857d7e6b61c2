// Sends what a command has to say to standard output and to the --output files, each in its format.
#pragma once

#include "options/settings.h"
#include "report/report.h"

// Call before measuring. Checks the formats, that each file (screenshot and trace too) can be written, and
// that none is one of `inputs` or named twice. Touches no file. Gives EXIT_DONE or the exit code.
ExitCode output_check(const Settings *settings, const char *const *inputs, size_t input_count, Error *error);

// Whether an output is a page, or a result file that may become one.
bool output_wants_thumbnails(const Settings *settings);
// Whether a report's `json` would be shown.
bool output_wants_json(const Settings *settings);

// Files are replaced atomically; a dry run leaves those that exist alone. Tries every output,
// and is false if one failed.
bool output_write(const Settings *settings, const Report *report, Error *error);

// Whether there is a file that a long run can keep up to date.
bool output_wants_progress(const Settings *settings);
// Writes only those files. A failure is left for output_write() to report.
void output_save_progress(const Settings *settings, const Report *report);
// The same for a snapshot of a plain result.
void output_save_result(const Settings *settings, const Result *result);
