#include "base/stream.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

Stream *stream_open(Stream *stream) {
    *stream = (Stream){.text = memory_alloc(FIRST_CAPACITY, 1), .capacity = FIRST_CAPACITY};
    return stream;
}

char *stream_close(Stream *stream) {
    return stream->text;
}

// False if there was room already.
static bool make_room(Stream *stream, size_t count) {
    if (stream->size + count < stream->capacity)
        return false;
    stream->capacity = 2 * (stream->size + count);
    stream->text = memory_resize(stream->text, stream->capacity, 1);
    return true;
}

void stream_write(Stream *stream, const void *bytes, size_t count) {
    make_room(stream, count);
    if (count)
        memcpy(stream->text + stream->size, bytes, count);
    stream->size += count;
    stream->text[stream->size] = 0;
}

void stream_put(Stream *stream, const char *text) {
    stream_write(stream, text, strlen(text));
}

void stream_put_char(Stream *stream, char character) {
    stream_write(stream, &character, 1);
}

void stream_vprintf(Stream *stream, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int count = vsnprintf(stream->text + stream->size, stream->capacity - stream->size, format, arguments);
    if (count < 0)
        fatal("out of memory");
    if (make_room(stream, (size_t)count))
        vsnprintf(stream->text + stream->size, (size_t)count + 1, format, again);
    va_end(again);
    stream->size += (size_t)count;
}

void stream_printf(Stream *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    stream_vprintf(stream, format, arguments);
    va_end(arguments);
}
