#include "platform/terminal_system.h"

#include "platform/windows/win32.h"

#include <io.h>

// Not isatty(), which also holds for NUL.
bool terminal_takes_escapes(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned terminal_look_up_width(unsigned code_point) {
    enum { FIRST_HANGUL = 0xac00, LAST_HANGUL = 0xd7a3, FIRST_EMOJI = 0x1f300 };
    // Windows classifies only the first plane. What follows the emoji is mainly ideographs.
    if (code_point > 0xffff)
        return code_point >= FIRST_EMOJI ? 2 : 1;
    WORD type = 0;
    GetStringTypeW(CT_CTYPE3, &(WCHAR){(WCHAR)code_point}, 1, &type);
    if (type & C3_NONSPACING)
        return 0;
    bool is_wide = type & (C3_FULLWIDTH | C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA) && !(type & C3_HALFWIDTH);
    return is_wide || (code_point >= FIRST_HANGUL && code_point <= LAST_HANGUL) ? 2 : 1;
}
