// Writing files so that nothing is lost. The path "-" is standard output. Errors name the file.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Whether output_file_write() would be allowed. Touches nothing.
bool output_file_check(const char *path, Error *error);

// A regular file is replaced atomically and keeps its mode; a symbolic link is followed, and stays. A device
// or a pipe is written to. A full disk or a closed pipe is an error.
bool output_file_write(const char *path, const void *bytes, size_t size, Error *error);

// Whether writing would replace a file's contents.
bool output_file_exists(const char *path);

// Whether writing `path` would replace the file `other`, by whatever name, and whether it exists yet or not.
// As `other`, "-" is standard input.
bool output_file_same(const char *path, const char *other);
