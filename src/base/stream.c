#include "base/stream.h"

#include "base/error.h"

FILE *stream_open(Stream *stream) {
    stream->out = open_memstream(&stream->text, &stream->size);
    if (!stream->out)
        fatal("out of memory");
    return stream->out;
}

char *stream_close(Stream *stream) {
    if (ferror(stream->out) || fclose(stream->out))
        fatal("out of memory");
    return stream->text;
}
