#pragma once

#include "base/error.h"

#include <stddef.h>

// A new string; free() it.
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
// A new copy, or NULL for NULL.
char *text_copy(const char *text);
// Copies into a fixed array, cutting between UTF-8 characters if it must.
void text_store(char *destination, size_t size, const char *text);

// Replaces control characters and bytes that are not UTF-8 by '?', so that no escape sequence acts.
void text_make_printable(char *text, bool keep_newlines);
// The length of the well-formed UTF-8 character at `text`, with its code point; 0 if there is none.
size_t text_decode(const char *text, unsigned *code_point);
