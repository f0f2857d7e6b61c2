#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
#include "base/stream.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#ifdef __BIONIC__
// Android has no fopencookie(), and its memory streams report their failures.
static FILE *open_file(Stream *stream) {
    return open_memstream(&stream->text, &stream->size);
}
#else
static ssize_t append(void *cookie, const char *bytes, size_t count) {
    Stream *stream = cookie;
    if (stream->size + count >= stream->capacity) {
        stream->capacity = 2 * (stream->size + count);
        stream->text = memory_resize(stream->text, stream->capacity, 1);
    }
    if (count)
        memcpy(stream->text + stream->size, bytes, count);
    stream->size += count;
    stream->text[stream->size] = 0;
    return (ssize_t)count;
}

// For ftell().
static int tell(void *cookie, off_t *position, int whence) {
    if (*position || whence != SEEK_CUR)
        return -1;
    *position = (off_t)((const Stream *)cookie)->size;
    return 0;
}

// Not open_memstream(): when memory runs out, glibc's drops text without a sign.
static FILE *open_file(Stream *stream) {
    *stream = (Stream){.text = memory_alloc(1, 1), .capacity = 1};
    return fopencookie(stream, "w", (cookie_io_functions_t){.write = append, .seek = tell});
}
#endif

FILE *stream_open(Stream *stream) {
    stream->out = open_file(stream);
    if (!stream->out)
        fatal("out of memory");
    return stream->out;
}

char *stream_close(Stream *stream) {
    if (ferror(stream->out) || fclose(stream->out))
        fatal("out of memory");
    return stream->text;
}
