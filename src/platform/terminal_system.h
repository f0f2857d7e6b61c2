// What each system does for terminal.c.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Whether the stream is a terminal, which acts on escape sequences from now on.
bool terminal_takes_escapes(FILE *stream);
// As terminal_character_width(), for a character past the Latin ones.
unsigned terminal_look_up_width(unsigned code_point);
