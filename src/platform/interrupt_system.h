// For each system's handler of Ctrl-C.
#pragma once

#include <stdbool.h>

// Safe in a signal handler. True if the process should now end at once.
bool interrupt_note(void);
