#include "platform/file_system.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/path.h"
#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

// Virus scanners and indexers hold a new file for a moment.
enum { MOST_TRIES = 20, PAUSE_NS = 50000000 };
enum { PIECE_BYTES = 1 << 16 };

static HANDLE open_existing(const char *path, DWORD access) {
    return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static FileStatus status_of_handle(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file))
        return (FileStatus){.kind = FILE_KIND_STREAM};
    return (FileStatus){file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_KIND_FOLDER
                                                                         : FILE_KIND_REGULAR,
                        NULL, (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
                        file.dwVolumeSerialNumber, (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow};
}

// By name, since opening a pipe would use up its reader. NUL and CON have such a full name too.
static bool is_device(const char *path) {
    char full[MAX_PATH] = "";
    GetFullPathNameA(path, sizeof full, full, NULL);
    return text_starts_with(full, "\\\\.\\") && !strchr(full, ':');
}

FileStatus file_status(const char *path) {
    if (is_device(path))
        return (FileStatus){.kind = FILE_KIND_STREAM};
    // NTFS would take it for a hidden stream of another file.
    const char *name = path_last_part(path);
    if (*name && strchr(name + (name == path && name[1] ? 2 : 0), ':'))
        return (FileStatus){FILE_KIND_UNREACHABLE, .failure = "a file's name cannot hold a colon"};
    HANDLE handle = open_existing(path, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        DWORD code = GetLastError();
        return (FileStatus){code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND
                                ? FILE_KIND_MISSING
                                : FILE_KIND_UNREACHABLE,
                            .failure = win32_error_text(code)};
    }
    FileStatus status = status_of_handle(handle);
    CloseHandle(handle);
    return status;
}

FileStatus file_status_of(int descriptor) {
    return status_of_handle((HANDLE)_get_osfhandle(descriptor));
}

char *file_follow_links(const char *path) {
    char *target = memory_alloc(LONGEST_PATH, 1);
    DWORD attributes = GetFileAttributesA(path), length = 0;
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        HANDLE handle = open_existing(path, 0);
        length = GetFinalPathNameByHandleA(handle, target, LONGEST_PATH, 0);
        CloseHandle(handle);
    }
    // In full, so that two spellings of one path compare equal.
    if (!length && !GetFullPathNameA(path, LONGEST_PATH, target, NULL))
        utf8_store(target, LONGEST_PATH, path);
    return target;
}

// Without sharing, since any reader would keep it from being replaced.
bool file_is_in_use(const char *path) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        HANDLE handle = CreateFileA(path, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
        bool is_held = handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
        if (handle != INVALID_HANDLE_VALUE)
            CloseHandle(handle);
        if (!is_held)
            return false;
        clock_sleep_until(clock_now_ns() + PAUSE_NS);
    }
    return true;
}

// access() knows nothing of permissions.
FileFailure file_check_writable(const char *path, FileKind kind) {
    if (kind == FILE_KIND_STREAM)
        return NULL;
    HANDLE handle = open_existing(path, kind == FILE_KIND_FOLDER ? FILE_ADD_FILE : GENERIC_WRITE | DELETE);
    if (handle == INVALID_HANDLE_VALUE)
        return win32_error_text(GetLastError());
    CloseHandle(handle);
    return NULL;
}

int file_create(const char *path, const char *like) {
    int descriptor =
        _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        return descriptor;
    // Some file systems have no permissions, and refuse.
    DWORD size = 0;
    GetFileSecurityA(like, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = memory_alloc(size, 1);
    if (GetFileSecurityA(like, DACL_SECURITY_INFORMATION, permissions, size, &size))
        SetFileSecurityA(path, DACL_SECURITY_INFORMATION, permissions);
    free(permissions);
    return descriptor;
}

ptrdiff_t file_write(int descriptor, const void *bytes, size_t size) {
    int written = _write(descriptor, bytes, (unsigned)size);
    // The C library calls a closed pipe an invalid argument.
    if (written < 0 && errno == EINVAL && GetFileType((HANDLE)_get_osfhandle(descriptor)) != FILE_TYPE_DISK)
        errno = EPIPE;
    return written;
}

int file_sync(int descriptor) {
    return _commit(descriptor);
}

FileFailure file_rename(const char *from, const char *to) {
    for (int tries = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); tries++) {
        DWORD code = GetLastError();
        if (tries == MOST_TRIES || (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION))
            return win32_error_text(code);
        clock_sleep_until(clock_now_ns() + PAUSE_NS);
    }
    return NULL;
}

int file_open_stream(const char *path) {
    return _open(path, _O_WRONLY | _O_BINARY | _O_NOINHERIT);
}

// Windows cannot tell. A second Ctrl-C still ends a write that has stalled.
size_t file_await_room(int descriptor) {
    (void)descriptor;
    return PIECE_BYTES;
}
