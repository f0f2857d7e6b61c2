// Windows' own interface, and what the files of this folder share.
#pragma once

#include "base/error.h"

#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>

enum { LONGEST_PATH = 32768 };

// The system's words for a value of GetLastError(). They last until the next call.
const char *win32_error_text(DWORD code);

typedef struct {
    const char *program;            // Its path.
    const char *const *arguments;   // They start with its name, and end with NULL.
    const char *const *environment; // A growable array (base/containers.h) of NAME=VALUE, laid over ours.
    HANDLE output;                  // Its standard output; NULL for our standard error.
} Win32Child;

// The child ignores Ctrl-C, and ends when we do. NULL, with the cause, if it did not start.
HANDLE win32_spawn(Win32Child child, Error *error);
// For a child that has ended: false, with its exit code or its exception, unless it exited with 0.
bool win32_exited_well(HANDLE child, Error *cause);
