#include "platform/file_system.h"

#include "base/text.h"
#include "platform/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, STALL_MS = 1000 };

static FileFailure failure_if(int failed) {
    return failed ? strerror(errno) : NULL;
}

static FileStatus status_from(int failed, const struct stat *file) {
    if (failed)
        return (FileStatus){errno == ENOENT ? FILE_KIND_MISSING : FILE_KIND_UNREACHABLE,
                            .failure = strerror(errno)};
    FileKind kind = S_ISREG(file->st_mode)   ? FILE_KIND_REGULAR
                    : S_ISDIR(file->st_mode) ? FILE_KIND_FOLDER
                                             : FILE_KIND_STREAM;
    return (FileStatus){kind, NULL, (uint64_t)file->st_size, (uint64_t)file->st_dev, file->st_ino};
}

FileStatus file_status(const char *path) {
    struct stat file;
    return status_from(stat(path, &file), &file);
}

FileStatus file_status_of(int descriptor) {
    struct stat file;
    return status_from(fstat(descriptor, &file), &file);
}

// Not realpath(), since the file at the end need not exist yet.
char *file_follow_links(const char *path) {
    char *target = text_copy(path), link[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, link, sizeof link)) > 0; i++) {
        int folder = link[0] == '/' ? 0 : (int)(path_last_part(target) - target);
        char *next = text_format("%.*s%.*s", folder, target, (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

bool file_is_in_use(const char *path) {
    (void)path;
    return false;
}

FileFailure file_check_writable(const char *path, FileKind kind) {
    return failure_if(access(path, kind == FILE_KIND_FOLDER ? W_OK | X_OK : W_OK));
}

int file_create(const char *path, const char *like) {
    struct stat old;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    // Some file systems have no modes, and refuse.
    if (descriptor >= 0 && !stat(like, &old))
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

ptrdiff_t file_write(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size);
}

int file_sync(int descriptor) {
    return fsync(descriptor);
}

FileFailure file_rename(const char *from, const char *to) {
    return failure_if(rename(from, to));
}

int file_open_stream(const char *path) {
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

size_t file_await_room(int descriptor) {
    // Only these have a reader that can stall.
    struct stat file;
    if (!fstat(descriptor, &file) && !S_ISFIFO(file.st_mode) && !S_ISSOCK(file.st_mode) &&
        !isatty(descriptor))
        return SIZE_MAX;
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, STALL_MS) > 0 ? PIPE_BUF : 0;
}
