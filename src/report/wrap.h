// Measuring and breaking UTF-8 text by the columns that it takes on a terminal.
#pragma once

#include <stddef.h>

// A part of a text.
typedef struct {
    const char *start;
    size_t size, width;
} TextSpan;

size_t wrap_width(const char *text);

// Appends the text's lines to a growable array (base/containers.h). Breaks at spaces, else after commas and
// slashes, else anywhere.
void wrap_text(const char *text, size_t width, TextSpan **lines);
