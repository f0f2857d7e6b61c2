// A result as JSON, written and read back. docs/results.md describes the format.
#pragma once

#include "base/json_build.h"
#include "result/result.h"

enum {
    LIMIT_RESULT_BYTES = 256 << 20, // Of one file.
    LIMIT_RESULT_DEVICES = 64,      // In one result.
    LIMIT_UNKNOWN_OPTIONS = 1000,   // Of one case.
    LIMIT_RESULTS = 2000,           // Read together.
    LIMIT_RESULT_CASES = 200000,    // In one result, and in all that are read together.
};

// Release both with cJSON_Delete().
cJSON *result_to_json(const Result *result);
cJSON *device_to_json(const DeviceInfo *device);

// What the JSON lacks is NAN, NULL, empty or COUNT_UNKNOWN, and a missing option has its default. Keys that
// this version does not know are passed over, but for options, which are kept. On failure there is nothing to
// finish.
bool result_from_json(const cJSON *json, Result *result, Error *error);
// The same for a file, or standard input for "-". The error names the file.
bool result_read_file(const char *path, Result *result, Error *error);
// Appends to a growable array (base/containers.h): the file's result, each one of its "results", or both
// sides of its verdict. A stored conclusion becomes remarks, and `left_out` says what those lack; else it is
// NULL.
bool result_read_all(const char *path, Result **results, const char **left_out, Error *error);
// For a growable array of those that are read together.
bool results_are_within_limits(const Result *results, Error *error);
