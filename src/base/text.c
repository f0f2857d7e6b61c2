#include "base/text.h"

#include "base/containers.h"

#include <stdio.h>

char *text_format_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = memory_alloc(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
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
