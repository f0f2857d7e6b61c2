#include "base/utf8.h"

#include <string.h>

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

void utf8_store(char *destination, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length && continues_character(text[length]))
        length--;
    memmove(destination, text, length);
    destination[length] = 0;
}

size_t utf8_decode(const char *text, unsigned *code_point) {
    static const unsigned smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned first = (unsigned char)*text;
    size_t length = first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    unsigned point = length == 1 ? first : first & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(text[i]))
            return 0;
        point = point << 6 | (text[i] & 0x3f);
    }
    *code_point = point;
    return point < smallest[length] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000) ? 0 : length;
}

void utf8_make_printable(char *text, bool keep_newlines) {
    char *out = text;
    while (*text) {
        unsigned point = 0;
        size_t length = utf8_decode(text, &point);
        bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
        if (!length || (control && !(keep_newlines && point == '\n'))) {
            *out++ = '?';
            text += length ? length : 1;
        } else {
            while (length--)
                *out++ = *text++;
        }
    }
    *out = 0;
}
