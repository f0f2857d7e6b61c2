#define _GNU_SOURCE
#include "platform/temporary_file.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char *temporary_json_file(const char *text, Error *error) {
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/dcbench-XXXXXX.json", folder && *folder ? folder : P_tmpdir);
    int file = mkstemps(path, sizeof ".json" - 1);
    bool written = file >= 0 && dprintf(file, "%s", text) > 0;
    if (!written)
        error_format(error, "cannot write a temporary file: %s; TMPDIR names their folder",
                     error_system_text(errno));
    if (file >= 0)
        close(file);
    if (written)
        return path;
    if (file >= 0)
        remove(path);
    free(path);
    return NULL;
}
