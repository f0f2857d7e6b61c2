// What each system does for input.c and output_file.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The system's words for what went wrong, or NULL. They last until the next call.
typedef const char *FileFailure;

typedef enum {
    FILE_KIND_MISSING,
    FILE_KIND_UNREACHABLE, // See the failure.
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_STREAM, // A device or a pipe.
} FileKind;

typedef struct {
    FileKind kind;
    FileFailure failure;
    uint64_t size;
    uint64_t volume, index; // Together they tell files apart; the index is zero if the system does not say.
} FileStatus;

// Of what the path leads to.
FileStatus file_status(const char *path);
FileStatus file_status_of(int descriptor);
// Where the path's symbolic links lead; free() it.
char *file_follow_links(const char *path);
// Whether another program, such as a spreadsheet, keeps it from being replaced for more than a moment.
bool file_is_in_use(const char *path);
// Of a folder: whether it takes new files.
FileFailure file_check_writable(const char *path, FileKind kind);

// Opens a file that does not exist yet, with the permissions of `like` if that does. Negative on failure,
// with errno.
int file_create(const char *path, const char *like);
// As POSIX's write(), of at most 1 GB.
ptrdiff_t file_write(int descriptor, const void *bytes, size_t size);
// Waits until the bytes are on the disk. Nonzero on failure, with errno.
int file_sync(int descriptor);
// Atomically, in place of any file of that name.
FileFailure file_rename(const char *from, const char *to);

// Opens a device or a pipe. Negative on failure, with errno, which is ENXIO if a pipe has no reader yet.
int file_open_stream(const char *path);
// How many bytes the file takes without blocking, after a wait of up to a second for that to be any.
size_t file_await_room(int descriptor);
