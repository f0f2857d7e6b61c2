// A result as JSON, written and read back. docs/results.md describes the format.
#pragma once

#include "result/result.h"

#include <cJSON.h>

enum { LIMIT_RESULT_BYTES = 256 << 20 };

// Release with cJSON_Delete().
cJSON *result_to_json(const Result *result);

// What the JSON lacks is NAN, NULL, empty or COUNT_UNKNOWN, and a missing option has its default. Keys that
// this version does not know are passed over. On failure there is nothing to finish.
bool result_from_json(const cJSON *json, Result *result, Error *error);
// The same for a file, or standard input for "-". The error names the file.
bool result_read_file(const char *path, Result *result, Error *error);

// A measured number, rounded to six digits; null unless it is finite.
cJSON *json_figure(double value);
