#include "platform/output_file.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };
// How often a pipe is tried for a reader, and how long a stalled reader may keep an interrupted run waiting.
enum { RETRY_NS = 20000000, STALL_MS = 1000 };

struct PendingOutput {
    char *path, *bytes;
    size_t size;
};

static bool is_standard(const char *path) {
    return !strcmp(path, "-");
}

// `number` is an errno, or 0.
static bool succeeded(int number, const char *path, Error *error) {
    return !number || error_set(error, "cannot write %s: %s", is_standard(path) ? "to standard output" : path,
                                strerror(number));
}

static bool same_inode(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

// Standard output or error if the path leads to it, else -1. Replacing that file would lose what else is
// written there.
static int own_descriptor(const char *path) {
    struct stat file, stream;
    if (is_standard(path))
        return STDOUT_FILENO;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (!stat(path, &file) && !fstat(descriptor, &stream) && same_inode(&file, &stream))
            return descriptor;
    return -1;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// Not realpath(), since the file at the end need not exist yet.
static char *follow_links(const char *path) {
    char *target = text_copy(path), link[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, link, sizeof link)) > 0; i++) {
        int folder = link[0] == '/' ? 0 : folder_length(target);
        char *next = text_format("%.*s%.*s", folder, target, (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

static char *folder_of(const char *target) {
    return text_format("%.*s.", folder_length(target), target);
}

static int check(const char *path) {
    struct stat file;
    if (!stat(path, &file)) {
        if (S_ISDIR(file.st_mode))
            return EISDIR;
        if (access(path, W_OK))
            return errno;
        if (!S_ISREG(file.st_mode))
            return 0;
    } else if (errno != ENOENT || !*path) {
        return errno;
    }
    char *target = follow_links(path), *folder = folder_of(target);
    int number = access(folder, W_OK | X_OK) ? errno : 0;
    free(folder);
    free(target);
    return number;
}

bool output_file_check(const char *path, Error *error) {
    return own_descriptor(path) >= 0 || succeeded(check(path), path, error);
}

static int write_all(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            return errno;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return 0;
}

// In pieces that cannot block, so that an interrupt is noticed even if the reader has stalled.
static int write_stream(int descriptor, const char *bytes, size_t size) {
    while (size) {
        int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, STALL_MS);
        if (!ready && interrupt_requested())
            return EINTR;
        ssize_t written = ready > 0 ? write(descriptor, bytes, MIN(size, PIPE_BUF)) : 0;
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
        return fflush(stdout) ? errno : write_stream(descriptor, output->bytes, output->size);
    descriptor = open(output->path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0)
        return errno;
    int number = write_stream(descriptor, output->bytes, output->size);
    return close(descriptor) && !number ? errno : number;
}

// `old` is NULL for a new file, which gets the umask's mode.
static int fill(int descriptor, const struct stat *old, const void *bytes, size_t size) {
    // Some file systems have no modes, and refuse.
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    int number = write_all(descriptor, bytes, size);
    if (!number && fsync(descriptor))
        number = errno;
    return close(descriptor) && !number ? errno : number;
}

static int replace(const char *path, const struct stat *old, const void *bytes, size_t size) {
    char *target = follow_links(path);
    char *temporary = text_format("%.*s.dcbench-%ld-%" PRIx64, folder_length(target), target, (long)getpid(),
                                  clock_now_ns());
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int number = descriptor < 0 ? errno : fill(descriptor, old, bytes, size);
    if (!number && rename(temporary, target))
        number = errno;
    if (number && descriptor >= 0)
        unlink(temporary);
    free(temporary);
    free(target);
    return number;
}

bool output_file_is_regular(const char *path) {
    struct stat file;
    return own_descriptor(path) < 0 && (stat(path, &file) || S_ISREG(file.st_mode));
}

static void note_failure(OutputQueue *queue, const Error *failure) {
    const char *earlier = queue->failures.text;
    error_format(&queue->failures, "%s%s%s", earlier, *earlier ? "; " : "", failure->text);
}

void output_queue_put(OutputQueue *queue, const char *path, const void *bytes, size_t size) {
    // These would end the process without a word.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct stat old;
    Error failure;
    if (!output_file_is_regular(path))
        arrput(queue->streams, ((PendingOutput){text_copy(path), memory_copy(bytes, size, 1), size}));
    else if (!output_file_check(path, &failure) ||
             !succeeded(replace(path, stat(path, &old) ? NULL : &old, bytes, size), path, &failure))
        note_failure(queue, &failure);
}

void output_queue_remove(OutputQueue *queue, const char *path) {
    if (!output_file_exists(path))
        return;
    char *target = follow_links(path);
    Error failure;
    if (!output_file_check(path, &failure) || !succeeded(unlink(target) ? errno : 0, path, &failure))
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
        if (number == ENXIO || !succeeded(number, output->path, &failure))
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
    struct stat file;
    return own_descriptor(path) < 0 && !stat(path, &file) && S_ISREG(file.st_mode) && file.st_size > 0;
}

static bool same_place(const char *path, const char *other) {
    char *targets[] = {follow_links(path), follow_links(other)};
    char *folders[] = {folder_of(targets[0]), folder_of(targets[1])};
    struct stat left, right;
    bool same = !strcmp(targets[0] + folder_length(targets[0]), targets[1] + folder_length(targets[1])) &&
                !stat(folders[0], &left) && !stat(folders[1], &right) && same_inode(&left, &right);
    for (int i = 0; i < 2; i++) {
        free(targets[i]);
        free(folders[i]);
    }
    return same;
}

bool output_file_same(const char *path, const char *other) {
    struct stat left, right;
    if (is_standard(path))
        return false;
    if (stat(path, &left))
        return same_place(path, other);
    return S_ISREG(left.st_mode) &&
           !(is_standard(other) ? fstat(STDIN_FILENO, &right) : stat(other, &right)) &&
           same_inode(&left, &right);
}
