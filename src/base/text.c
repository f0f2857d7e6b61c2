#include "base/text.h"

#include "base/containers.h"
#include "base/stream.h"

#include <strings.h>

char *text_format_list(const char *format, va_list arguments) {
    Stream stream;
    stream_vprintf(stream_open(&stream), format, arguments);
    return stream_close(&stream);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *text_copy(const char *text) {
    return text ? memory_copy(text, strlen(text) + 1, 1) : NULL;
}

char **texts_copy(const char *const *texts, size_t count) {
    char **copies = NULL;
    for (size_t i = 0; i < count; i++)
        arrput(copies, text_copy(texts[i]));
    return copies;
}

void texts_free(char **texts) {
    for (size_t i = 0; i < arrlenu(texts); i++)
        free(texts[i]);
    arrfree(texts);
}

bool text_has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length > tail && !strcasecmp(text + length - tail, suffix);
}
