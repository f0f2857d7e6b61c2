#pragma once

#include "base/error.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

// A new string; free() it.
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
char *text_format_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
// A new copy, or NULL for NULL.
char *text_copy(const char *text);

// A growable array (base/containers.h) of copies.
char **texts_copy(const char *const *texts, size_t count);
#define TEXTS_OF(...)                                                                                        \
    texts_copy((const char *const[]){__VA_ARGS__}, sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))
// Frees such an array and its strings.
void texts_free(char **texts);

static inline bool text_starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

// In any letter case, and after something else.
bool text_has_suffix(const char *text, const char *suffix);

// Past the UTF-8 byte order mark, if there is one.
static inline const char *text_after_mark(const char *text) {
    return text_starts_with(text, "\xef\xbb\xbf") ? text + 3 : text;
}

#define UTF16_ADVICE                                                                                         \
    "this looks like UTF-16, which PowerShell's > writes; save it with --output=FILE instead, or convert "   \
    "it to UTF-8: (Get-Content FILE) | Set-Content -Encoding utf8 FILE"

static inline bool text_has_utf16_mark(const char *text) {
    return text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff");
}
