#include "platform/output_file.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/file_system.h"
#include "platform/interrupt.h"
#include "platform/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

// How often a pipe is tried for a reader.
enum { RETRY_NS = 20000000 };
enum { MOST_BYTES_AT_ONCE = 1 << 30 };

struct PendingOutput {
    char *path, *bytes;
    size_t size;
};

static bool is_standard(const char *path) {
    return !strcmp(path, "-");
}

static bool succeeded(FileFailure failure, const char *path, Error *error) {
    return !failure ||
           error_set(error, "cannot write %s: %s", is_standard(path) ? "to standard output" : path, failure);
}

// `number` is an errno, or 0.
static FileFailure failure_of(int number) {
    return number ? strerror(number) : NULL;
}

static bool is_same_file(FileStatus left, FileStatus right) {
    return left.index && left.index == right.index && left.volume == right.volume;
}

// Standard output or error if the path leads to it, else -1. Replacing that file would lose what else is
// written there.
static int own_descriptor(const char *path) {
    if (is_standard(path))
        return STDOUT_FILENO;
    FileStatus file = file_status(path);
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (is_same_file(file, file_status_of(descriptor)))
            return descriptor;
    return -1;
}

static int folder_length(const char *path) {
    return (int)(path_last_part(path) - path);
}

static char *folder_of(const char *target) {
    return folder_length(target) ? text_format("%.*s", folder_length(target), target) : text_copy(".");
}

static FileFailure check(const char *path) {
    FileStatus file = file_status(path);
    if (file.kind == FILE_KIND_FOLDER)
        return strerror(EISDIR);
    if (file.kind == FILE_KIND_UNREACHABLE || !*path)
        return file.failure;
    if (file.kind == FILE_KIND_REGULAR && file_is_in_use(path))
        return "another program has it open";
    FileFailure failure = file.kind == FILE_KIND_MISSING ? NULL : file_check_writable(path, file.kind);
    if (failure || file.kind == FILE_KIND_STREAM)
        return failure;
    char *target = file_follow_links(path), *folder = folder_of(target);
    failure = file_check_writable(folder, FILE_KIND_FOLDER);
    free(folder);
    free(target);
    return failure;
}

bool output_file_check(const char *path, Error *error) {
    return own_descriptor(path) >= 0 || succeeded(check(path), path, error);
}

// A stream gets pieces that cannot block, so that an interrupt is noticed even if its reader has stalled.
// Gives an errno.
static int write_all(int descriptor, const char *bytes, size_t size) {
    while (size) {
        size_t room = file_await_room(descriptor);
        room = MIN(room, MOST_BYTES_AT_ONCE);
        if (!room && interrupt_requested())
            return EINTR;
        ptrdiff_t written = room ? file_write(descriptor, bytes, MIN(size, room)) : 0;
        if (written < 0 && errno != EINTR && errno != EAGAIN)
            return errno;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return 0;
}

// ENXIO if it is a pipe that has no reader.
static int write_through(const PendingOutput *output) {
    int descriptor = own_descriptor(output->path);
    if (descriptor >= 0)
        return fflush(stdout) ? errno : write_all(descriptor, output->bytes, output->size);
    descriptor = file_open_stream(output->path);
    if (descriptor < 0)
        return errno;
    int number = write_all(descriptor, output->bytes, output->size);
    return close(descriptor) && !number ? errno : number;
}

static int fill(int descriptor, const void *bytes, size_t size) {
    int number = write_all(descriptor, bytes, size);
    if (!number && file_sync(descriptor))
        number = errno;
    return close(descriptor) && !number ? errno : number;
}

static FileFailure replace(const char *path, const void *bytes, size_t size) {
    char *target = file_follow_links(path);
    char *temporary = text_format("%.*s.dcbench-%ld-%" PRIx64, folder_length(target), target, (long)getpid(),
                                  clock_now_ns());
    int descriptor = file_create(temporary, target);
    FileFailure failure = failure_of(descriptor < 0 ? errno : fill(descriptor, bytes, size));
    failure = failure ? failure : file_rename(temporary, target);
    if (failure && descriptor >= 0)
        remove(temporary);
    free(temporary);
    free(target);
    return failure;
}

bool output_file_is_regular(const char *path) {
    FileKind kind = file_status(path).kind;
    return own_descriptor(path) < 0 && kind != FILE_KIND_FOLDER && kind != FILE_KIND_STREAM;
}

static void note_failure(OutputQueue *queue, const Error *failure) {
    const char *earlier = queue->failures.text;
    error_format(&queue->failures, "%s%s%s", earlier, *earlier ? "; " : "", failure->text);
}

// What was measured must not be lost because someone looked at the file meanwhile.
static void put_beside(OutputQueue *queue, const char *path, const void *bytes, size_t size) {
    char *other =
        text_format("%.*snew-%ld-%s", folder_length(path), path, (long)getpid(), path_last_part(path));
    Error failure;
    if (succeeded(replace(other, bytes, size), other, &failure))
        error_format(&failure, "another program has %s open, so its contents went to %s", path, other);
    note_failure(queue, &failure);
    free(other);
}

void output_queue_put(OutputQueue *queue, const char *path, const void *bytes, size_t size) {
    Error failure;
    if (!output_file_is_regular(path))
        arrput(queue->streams, ((PendingOutput){text_copy(path), memory_copy(bytes, size, 1), size}));
    else if (queue->is_last_chance && file_is_in_use(path))
        put_beside(queue, path, bytes, size);
    else if (!output_file_check(path, &failure) || !succeeded(replace(path, bytes, size), path, &failure))
        note_failure(queue, &failure);
}

void output_queue_remove(OutputQueue *queue, const char *path) {
    if (!output_file_exists(path))
        return;
    char *target = file_follow_links(path);
    Error failure;
    if (!output_file_check(path, &failure) ||
        !succeeded(failure_of(remove(target) ? errno : 0), path, &failure))
        note_failure(queue, &failure);
    free(target);
}

// Keeps only the pipes that have no reader yet, and those only if `may_wait`.
static void write_streams(OutputQueue *queue, bool may_wait) {
    size_t kept = 0;
    for (PendingOutput *output = queue->streams; output < queue->streams + arrlenu(queue->streams);
         output++) {
        int number = write_through(output);
        Error failure;
        if (number == ENXIO && may_wait) {
            queue->streams[kept++] = *output;
            continue;
        }
        if (number == ENXIO)
            error_format(&failure, "cannot write %s: nothing reads from it", output->path);
        if (number == ENXIO || !succeeded(failure_of(number), output->path, &failure))
            note_failure(queue, &failure);
        free(output->path);
        free(output->bytes);
    }
    arrsetlen(queue->streams, kept);
}

bool output_queue_finish(OutputQueue *queue, double patience_s, Error *error) {
    write_streams(queue, true);
    for (uint64_t start_ns = clock_now_ns(); arrlenu(queue->streams);) {
        clock_sleep_until(clock_now_ns() + RETRY_NS);
        write_streams(queue, clock_seconds_since(start_ns) < patience_s && !interrupt_requested());
    }
    arrfree(queue->streams);
    return !*queue->failures.text || error_set(error, "%s", queue->failures.text);
}

bool output_file_exists(const char *path) {
    FileStatus file = file_status(path);
    return own_descriptor(path) < 0 && file.kind == FILE_KIND_REGULAR && file.size > 0;
}

// For a file that does not exist yet, or that the system cannot identify.
static bool same_place(const char *path, const char *other) {
    int (*compare)(const char *, const char *) = NAMES_IGNORE_CASE ? strcasecmp : strcmp;
    char *targets[] = {file_follow_links(path), file_follow_links(other)};
    char *folders[] = {folder_of(targets[0]), folder_of(targets[1])};
    bool same =
        !compare(path_last_part(targets[0]), path_last_part(targets[1])) &&
        (!compare(folders[0], folders[1]) || is_same_file(file_status(folders[0]), file_status(folders[1])));
    for (int i = 0; i < 2; i++) {
        free(targets[i]);
        free(folders[i]);
    }
    return same;
}

bool output_file_same(const char *path, const char *other) {
    if (is_standard(path))
        return false;
    FileStatus file = file_status(path);
    if (file.failure || (file.kind == FILE_KIND_REGULAR && !file.index))
        return same_place(path, other);
    return file.kind == FILE_KIND_REGULAR &&
           is_same_file(file, is_standard(other) ? file_status_of(STDIN_FILENO) : file_status(other));
}
