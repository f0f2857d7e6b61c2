// Another program, found on PATH and started without a shell, whose standard output we read.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    intptr_t id; // On Windows, its handle.
    FILE *output;
} Tool;

// `arguments` starts with the program, and ends with NULL.
bool tool_start(Tool *tool, const char *const *arguments, Error *error);
// Ends it if its output was not read to the end. Otherwise false, with what became of it, unless it exited
// with 0.
bool tool_finish(Tool *tool, Error *cause);
