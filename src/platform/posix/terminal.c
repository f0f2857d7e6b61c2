#define _XOPEN_SOURCE 700 // For wcwidth().
#include "platform/terminal_system.h"

#include "platform/system.h"

#include <locale.h>
#include <unistd.h>
#include <wchar.h>

bool terminal_takes_escapes(FILE *stream) {
    return isatty(fileno(stream));
}

unsigned terminal_look_up_width(unsigned code_point) {
    // Borrowed for this call alone, so that numbers are never read or written in a user's locale.
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    locale_t previous = uselocale(utf8);
    int width = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return width < 0 ? 1 : (unsigned)width;
}
