// Files built into the binary by scripts/embed, in path order: scenes/, assets/ and compiled shaders/.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;  // Such as "scenes/tile/msaa.json".
    const char *bytes; // Aligned to 8, and followed by a NUL that `size` leaves out.
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

// NULL if there is none.
const EmbeddedFile *embedded_find(const char *path);
