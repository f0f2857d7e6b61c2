#include "platform/input.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "platform/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static char *read_stream(FILE *stream, size_t limit_bytes, size_t *size, Error *error) {
    FileStatus file = file_status_of(fileno(stream));
    bool too_large = file.kind == FILE_KIND_REGULAR && file.size > limit_bytes;
    char *text = NULL;
    *size = 0;
    for (size_t room = 65536; !too_large; room *= 2) {
        room = MIN(room, limit_bytes + 1);
        text = memory_resize(text, room + 1, 1);
        *size += fread(text + *size, 1, room - *size, stream);
        text[*size] = 0;
        too_large = *size > limit_bytes;
        if (*size < room)
            break;
    }
    if (too_large)
        error_format(error, "larger than the limit of %.4g MiB", (double)limit_bytes / (1 << 20));
    else if (ferror(stream))
        error_format(error, "%s", error_system_text(errno));
    else
        return text;
    free(text);
    return NULL;
}

FILE *input_open(const char *path, Error *error) {
    if (!strcmp(path, "-"))
        return stdin;
    // Windows would call a folder forbidden.
    bool is_folder = input_kind(path) == INPUT_FOLDER;
    FILE *stream = is_folder ? NULL : fopen(path, "rb");
    if (!stream)
        error_format(error, "%s", error_system_text(is_folder ? EISDIR : errno));
    return stream;
}

char *input_read(const char *path, size_t limit_bytes, size_t *size, Error *error) {
    FILE *stream = input_open(path, error);
    if (!stream)
        return NULL;
    char *text = read_stream(stream, limit_bytes, size, error);
    if (stream != stdin)
        fclose(stream);
    return text;
}

const char *input_name(const char *path) {
    return strcmp(path, "-") != 0 ? path : "standard input";
}

InputKind input_kind(const char *path) {
    // Any other failure is best explained by the attempt to read.
    FileKind kind = file_status(path).kind;
    return kind == FILE_KIND_MISSING ? INPUT_MISSING : kind == FILE_KIND_FOLDER ? INPUT_FOLDER : INPUT_FILE;
}

uint64_t input_size(const char *path) {
    return file_status(path).size;
}

static int in_byte_order(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool input_list_folder(const char *folder, const char *suffix, char ***paths, Error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return error_set(error, "%s", error_system_text(errno));
    size_t first = arrlenu(*paths);
    for (const struct dirent *entry; (errno = 0, entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (*name != '.' && text_has_suffix(name, suffix))
            arrput(*paths, text_format("%s%s%s", folder, *path_last_part(folder) ? "/" : "", name));
    }
    int failure = errno;
    closedir(entries);
    if (*paths)
        qsort(*paths + first, arrlenu(*paths) - first, sizeof **paths, in_byte_order);
    return !failure || error_set(error, "%s", error_system_text(failure));
}
