#include "platform/terminal.h"

#include "platform/terminal_system.h"

#include <stdlib.h>
#include <string.h>

bool terminal_is_attached(FILE *stream) {
    const char *term = getenv("TERM");
    return !(term && !strcmp(term, "dumb")) && terminal_takes_escapes(stream);
}

bool terminal_wants_color(FILE *stream) {
    const char *refused = getenv("NO_COLOR");
    return terminal_is_attached(stream) && !(refused && *refused);
}

unsigned terminal_character_width(unsigned code_point) {
    enum { FIRST_COMBINING = 0x300 };
    return code_point < FIRST_COMBINING ? 1 : terminal_look_up_width(code_point);
}
