// Cutting and cleaning UTF-8 text in place. It allocates nothing, so errors can use it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Copies into a fixed array, cutting between UTF-8 characters if it must.
void utf8_store(char *destination, size_t size, const char *text);

// Replaces control characters and bytes that are not UTF-8 by '?', so that no escape sequence acts.
void utf8_make_printable(char *text, bool keep_newlines);
// The length of the well-formed UTF-8 character at `text`, with its code point; 0 if there is none.
size_t utf8_decode(const char *text, unsigned *code_point);
