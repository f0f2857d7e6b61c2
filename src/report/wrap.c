#include "report/wrap.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/terminal.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

static TextSpan next_line(const char *text, size_t width) {
    TextSpan line = {.start = text}, at_space = line, at_mark = line;
    while (text[line.size]) {
        unsigned point = '?';
        size_t size = utf8_decode(text + line.size, &point), columns = terminal_character_width(point);
        if (point == ' ' && line.size && text[line.size - 1] != ' ')
            at_space = line;
        if (line.width + columns > width && line.size)
            return at_space.size ? at_space : at_mark.size ? at_mark : line;
        line.size += MAX(size, 1);
        line.width += columns;
        if (point == ',' || point == '/' ||
            (point == '-' && line.size > 1 && isalpha((unsigned char)text[line.size - 2])))
            at_mark = line;
    }
    return at_space.size && text[line.size - 1] == ' ' ? at_space : line;
}

size_t wrap_width(const char *text) {
    return next_line(text, SIZE_MAX).width;
}

void wrap_text(const char *text, size_t width, TextSpan **lines) {
    while (*text) {
        TextSpan line = next_line(text, width);
        arrput(*lines, line);
        text += line.size;
        text += strspn(text, " ");
    }
}
