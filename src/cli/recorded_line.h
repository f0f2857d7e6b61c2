// The command line as a result records it: fit to publish (result/privacy.h), and to paste into a shell.
#pragma once

#include "options/table.h"

// A flag with its value, or an operand.
typedef struct {
    const Option *option;
    const char *text;
} Argument;

// `command` is NULL if none was named; `given` is a growable array (base/containers.h). free() it.
char *recorded_line_make(const char *command, const Argument *given);
