// Reading JSON that people wrote.
#pragma once

#include "base/error.h"

#include <cJSON.h>
#include <stddef.h>

// `text` has a NUL after its `size` bytes. Gives NULL and the cause, with line and column, for anything that
// is not one JSON value in UTF-8 without repeated keys. Release with cJSON_Delete().
cJSON *json_parse(const char *text, size_t size, Error *error);
// The same for a file, or standard input for "-", of at most `limit_bytes`. The error names the file.
cJSON *json_read_file(const char *path, size_t limit_bytes, Error *error);
// The member whose key matches, ignoring letter case and taking '-' for '_'; NULL if there is none.
const cJSON *json_member(const cJSON *object, const char *key);
