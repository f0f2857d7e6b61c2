// A result as JSON, written and read back. docs/results.md describes the format.
#pragma once

#include "result/result.h"

#include <cJSON.h>

enum {
    LIMIT_RESULT_BYTES = 256 << 20, // Of one file.
    LIMIT_RESULT_DEVICES = 64,      // In one result.
    LIMIT_RESULTS = 2000,           // Read together.
    LIMIT_RESULT_CASES = 200000,    // In one result, and in all that are read together.
};

// Release with cJSON_Delete().
cJSON *result_to_json(const Result *result);

// What the JSON lacks is NAN, NULL, empty or COUNT_UNKNOWN, and a missing option has its default. Keys that
// this version does not know are passed over. On failure there is nothing to finish.
bool result_from_json(const cJSON *json, Result *result, Error *error);
// The same for a file, or standard input for "-". The error names the file.
bool result_read_file(const char *path, Result *result, Error *error);
// Appends to a growable array (base/containers.h): the file's result, or each one of its "results".
bool result_read_all(const char *path, Result **results, Error *error);

// A measured number, rounded to six digits; null unless it is finite.
cJSON *json_figure(double value);
// Null for NULL or "". Bytes that are not UTF-8, which a driver's text may hold, become '?'.
cJSON *json_text(const char *text);
// Adds a member whose key outlives the object. Gives `value`.
cJSON *json_put(cJSON *object, const char *key, cJSON *value);
// Appends a new object to an array, and gives it.
cJSON *json_append_object(cJSON *array);
