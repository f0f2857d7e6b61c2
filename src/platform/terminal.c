#define _XOPEN_SOURCE 700 // For wcwidth().
#include "platform/terminal.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

bool terminal_is_attached(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(fileno(stream)) && !(term && !strcmp(term, "dumb"));
}

bool terminal_wants_color(FILE *stream) {
    const char *refused = getenv("NO_COLOR");
    return terminal_is_attached(stream) && !(refused && *refused);
}

unsigned terminal_character_width(unsigned code_point) {
    enum { FIRST_COMBINING = 0x300 };
    if (code_point < FIRST_COMBINING)
        return 1;
    // Borrowed for this call alone, so that numbers are never read or written in a user's locale.
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    int width = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return width < 0 ? 1 : (unsigned)width;
}
