#include "platform/output_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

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

static int write_through(const char *path, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    int number = write_all(descriptor, bytes, size);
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

bool output_file_write(const char *path, const void *bytes, size_t size, Error *error) {
    // These would end the process without a word.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int descriptor = own_descriptor(path);
    if (descriptor >= 0)
        return succeeded(fflush(stdout) ? errno : write_all(descriptor, bytes, size), path, error);
    if (!output_file_check(path, error))
        return false;
    struct stat old;
    bool exists = !stat(path, &old);
    if (exists && !S_ISREG(old.st_mode))
        return succeeded(write_through(path, bytes, size), path, error);
    return succeeded(replace(path, exists ? &old : NULL, bytes, size), path, error);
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
