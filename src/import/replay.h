// Chooses the techniques with which a listed frame is replayed, and finds the calls that they still leave
// out.
#pragma once

#include "import/imported.h"

// After listing_make(). `calls` are the frame's counts (import/recording.h), and `names` those of the
// functions.
void replay_plan(Imported *imported, const uint32_t *calls, const CallName *names);
