// Reading JSON that people wrote.
#pragma once

#include "base/error.h"

#include <cJSON.h>
#include <stddef.h>

enum { LIMIT_JSON_DEPTH = 64, LIMIT_JSON_VALUES = 10000000 };

// `text` has a NUL after its `size` bytes. Gives NULL and the cause, with line and column, for anything that
// is not one JSON value in UTF-8 without repeated keys. Release with cJSON_Delete().
cJSON *json_parse(const char *text, size_t size, Error *error);
// The same for a file, or standard input for "-", of at most `limit_bytes`. The error names the file.
cJSON *json_read_file(const char *path, size_t limit_bytes, Error *error);
// The member whose key matches, ignoring letter case and taking '-' for '_'; NULL if there is none.
const cJSON *json_member(const cJSON *object, const char *key);

// A parsed value with the text that it came from, so that a message can point into it.
typedef struct {
    const char *text;
    const cJSON *root;
} JsonSource;

// Puts the line and column of `item` (of its key, for a member) before the error's text.
void json_locate(const JsonSource *source, const cJSON *item, Error *error);
// Like error_set(), for a fault in `item`.
#define json_error(source, item, error, ...)                                                                 \
    (error_format(error, __VA_ARGS__), json_locate(source, item, error), error_result())
