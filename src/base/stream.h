#pragma once

#include <stdio.h>

// Text that is built up with the stdio functions. It must not move while it is open.
typedef struct {
    FILE *out;
    char *text;
    size_t size, capacity;
} Stream;

FILE *stream_open(Stream *stream);
// Gives the text; free() it. `size` is then its length.
char *stream_close(Stream *stream);
