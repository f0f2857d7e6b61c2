// Turns Ctrl-C, SIGTERM and the closing of a Windows console into a request to stop, so that what was
// measured can still be written.
#pragma once

#include <stdbool.h>

// From now on. Another such signal, a second or more after the first, ends the process at once.
void interrupt_catch(void);
bool interrupt_requested(void);
