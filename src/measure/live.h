// --window: the cases one at a time, live, with keys that change them. It runs in this process.
#pragma once

#include "options/case.h"
#include "options/settings.h"

// Returns when the window is closed, or after the settings' duration or frames. Prints the last figures of
// each thing that was shown. They are a single process's, and so are no result.
ExitCode live_show(const Case *cases, size_t count, const Settings *settings, Error *error);
