#pragma once

#include <stdbool.h>
#include <stdio.h>

// A terminal that understands escape sequences.
bool terminal_is_attached(FILE *stream);
// That, and NO_COLOR is not set.
bool terminal_wants_color(FILE *stream);

// The columns that a character takes: 0, 1 or 2.
unsigned terminal_character_width(unsigned code_point);
