// The parts of a path on this system.
#pragma once

#include "platform/system.h"

#include <stdbool.h>
#include <string.h>

static inline bool path_is_slash(char character) {
    return character && strchr(PATH_SLASHES, character);
}

// What follows the last slash.
static inline const char *path_last_part(const char *path) {
    const char *last = path + strlen(path);
    while (last > path && !path_is_slash(last[-1]))
        last--;
    return last;
}
