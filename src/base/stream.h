// Text that is built up in memory. Windows has no stdio stream for that.
#pragma once

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *text; // Always ends with a NUL.
    size_t size, capacity;
} Stream;

// Gives its argument, now empty.
Stream *stream_open(Stream *stream);
// Gives the text; free() it. `size` is still its length.
char *stream_close(Stream *stream);

void stream_write(Stream *stream, const void *bytes, size_t count);
void stream_put(Stream *stream, const char *text);
void stream_put_char(Stream *stream, char character);
void stream_printf(Stream *stream, const char *format, ...) PRINTF_LIKE(2, 3);
void stream_vprintf(Stream *stream, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
