#define _GNU_SOURCE
#include "platform/input.h"

#include "base/containers.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static char *read_stream(FILE *stream, size_t limit_bytes, size_t *size, Error *error) {
    struct stat status;
    bool too_large = !fstat(fileno(stream), &status) && S_ISREG(status.st_mode) &&
                     (unsigned long long)status.st_size > limit_bytes;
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

char *input_read(const char *path, size_t limit_bytes, size_t *size, Error *error) {
    FILE *stream = strcmp(path, "-") != 0 ? fopen(path, "rb") : stdin;
    if (!stream) {
        error_format(error, "%s", error_system_text(errno));
        return NULL;
    }
    char *text = read_stream(stream, limit_bytes, size, error);
    if (stream != stdin)
        fclose(stream);
    return text;
}

const char *input_name(const char *path) {
    return strcmp(path, "-") != 0 ? path : "standard input";
}

InputKind input_kind(const char *path) {
    struct stat status;
    if (stat(path, &status)) // Any other failure is best explained by the attempt to read.
        return errno == ENOENT ? INPUT_MISSING : INPUT_FILE;
    return S_ISDIR(status.st_mode) ? INPUT_FOLDER : INPUT_FILE;
}

// nftw()'s callback takes no context.
static const char *sought_pattern;
static char **found_paths;

static int note_match(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    if (kind == FTW_F && !fnmatch(sought_pattern, path + place->base, 0))
        arrput(found_paths, text_copy(path));
    return 0;
}

char **input_find_below(const char *folder, const char *pattern) {
    enum { OPEN_FOLDERS = 16 };
    char *root = realpath(folder, NULL);
    sought_pattern = pattern;
    found_paths = NULL;
    if ((!root || nftw(root, note_match, OPEN_FOLDERS, FTW_PHYS)) && errno == ENOMEM)
        fatal("out of memory");
    free(root);
    return found_paths;
}

bool input_list_folder(const char *folder, const char *suffix, char ***paths, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return error_set(error, "%s", error_system_text(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t length = strlen(name), suffix_length = strlen(suffix);
        if (*name != '.' && length > suffix_length && !strcasecmp(name + length - suffix_length, suffix))
            arrput(*paths, text_format("%s%s%s", folder, slash, name));
        free(entries[i]);
    }
    free(entries);
    return true;
}
