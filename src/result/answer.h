// The conclusions that ab, compare, diagnose and capacity store beside their results.
#pragma once

#include <cJSON.h>
#include <stdbool.h>

// Whether the file is that of ab or compare, with a result under "base" and one under "new".
bool answer_is_verdict(const cJSON *json);
// Whether its JUnit had a failed test.
bool answer_failed_gate(const cJSON *json);
// Appends the file's conclusion, if it has one, to a growable array (base/containers.h) of sentences. Gives
// what those leave out, or NULL for a plain result.
const char *answer_describe(const cJSON *json, char ***sentences);
