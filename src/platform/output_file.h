// Writing files so that nothing is lost. The path "-" is standard output. Errors name the file.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Whether writing would be allowed. Touches nothing.
bool output_file_check(const char *path, Error *error);

typedef struct PendingOutput PendingOutput;

// Writes several outputs so that none can hold up another. Start with {0}.
typedef struct {
    PendingOutput *streams; // A growable array (base/containers.h).
    Error failures;
    bool is_last_chance; // A file that is in use then gets a neighbour.
} OutputQueue;

// A regular file is replaced at once, atomically, and keeps its mode; a symbolic link is followed, and stays.
// What is meant for standard output, a device or a pipe is kept for later.
void output_queue_put(OutputQueue *queue, const char *path, const void *bytes, size_t size);
// Deletes the regular file that output_queue_put() would replace, if there is one.
void output_queue_remove(OutputQueue *queue, const char *path);
// Writes what was kept, and ends the queue. A pipe gets so long to find a reader; an interrupt ends any wait.
// False if any output failed, as with a full disk or a closed pipe.
bool output_queue_finish(OutputQueue *queue, double patience_s, Error *error);

// Whether the path is, or would become, a regular file of its own.
bool output_file_is_regular(const char *path);

// Whether writing would replace a file's contents.
bool output_file_exists(const char *path);

// Whether writing `path` would replace the file `other`, by whatever name, and whether it exists yet or not.
// As `other`, "-" is standard input.
bool output_file_same(const char *path, const char *other);
