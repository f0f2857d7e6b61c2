// Reading the files and folders that users name. Errors give the cause, and leave the path to the caller.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

// Standard input for "-". NULL if it cannot be read.
FILE *input_open(const char *path, Error *error);
// All of a file, or of standard input for "-", with a NUL after its `size` bytes; free() it.
// NULL if it cannot be read, or is larger than `limit_bytes`.
char *input_read(const char *path, size_t limit_bytes, size_t *size, Error *error);
// What to call the path in a message.
const char *input_name(const char *path);

typedef enum { INPUT_MISSING, INPUT_FILE, INPUT_FOLDER } InputKind;

InputKind input_kind(const char *path);
// In bytes; 0 if that is not known.
uint64_t input_size(const char *path);

// Appends the paths of a folder's visible files whose names end in `suffix`, in any letter case, to a
// growable array (base/containers.h), in byte order. The caller frees each.
bool input_list_folder(const char *folder, const char *suffix, char ***paths, Error *error);
