// Making and printing cJSON trees.
#pragma once

#include "base/stream.h"

#include <cJSON.h>

// Call first. From then on cJSON ends the process when memory runs out. It would otherwise drop a value from
// a tree, or call a sound file invalid.
void json_check_allocations(void);

// To six digits, as it will be stored. A result that holds such figures shows the same when it is read back.
double json_rounded(double value);
// A measured number, rounded so; null unless it is finite.
cJSON *json_figure(double value);
// Null for NULL or "". Bytes that are not UTF-8, which a driver's text may hold, become '?'.
cJSON *json_text(const char *text);
// Adds a member whose key outlives the object. Gives `value`.
cJSON *json_put(cJSON *object, const char *key, cJSON *value);
// Appends a new object to an array, and gives it.
cJSON *json_append_object(cJSON *array);
// An array of a growable array (base/containers.h) of texts.
cJSON *json_texts(char *const *texts);

// Indented, with no newline after it.
void json_print(Stream *out, const cJSON *json);
// The same as a whole file, with its newline. Deletes the tree.
void json_print_file(Stream *out, cJSON *json);
