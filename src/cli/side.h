// One side of `ab`: the common cases and settings, with its own options and variables laid over them.
#pragma once

#include "analysis/comparison.h"
#include "cli/command.h"

// Its arrays are growable ones (base/containers.h).
typedef struct {
    const char *name; // "base" or "new".
    Settings settings;
    Case *cases;
    const char **environment; // Borrowed.
    char **texts;             // What `settings` points into.
} Side;

// `which` is SIDE_BASE or SIDE_NEW. The caller finishes the side, whatever the outcome.
bool side_make(const Invocation *invocation, int which, Side *side, Error *error);
void side_finish(Side *side);

// Adds what the results cannot show to the comparison's differences, and to its doubts each sign that a
// side's flags had no effect. Call once both sides have had a round.
void sides_review(const Side sides[SIDE_COUNT], Comparison *comparison);
