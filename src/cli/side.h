// One side of `ab`: the common cases and settings, with its own options and variables laid over them.
#pragma once

#include "analysis/comparison.h"
#include "cli/command.h"
#include "cli/scene_source.h"

// Its arrays are growable ones (base/containers.h).
typedef struct {
    const char *name; // "base" or "new".
    Settings settings;
    Case *cases;
    const char **environment; // Borrowed.
    char **texts;             // What `settings` points into.
} Side;

// An option that both sides set has no other value: takes it out of the flags and ends the scenes' sweeps
// over it, so that it makes no further cases and is in no name. Call before the sweep.
void sides_replace_lists(const Settings *settings, Assignment **flags, LoadedScene *scenes);

// `which` is SIDE_BASE or SIDE_NEW. The caller finishes the side, whatever the outcome.
bool side_make(const Invocation *invocation, int which, Side *side, Error *error);
void side_finish(Side *side);

// Adds what the results cannot show to the comparison's differences, and to its doubts each sign that a
// side's flags had no effect. Call once both sides have had a round.
void sides_review(const Side sides[SIDE_COUNT], Comparison *comparison);
// False if the loader must have ignored the manifests that they name. Such a gate could never fail.
bool sides_had_their_drivers(const Side sides[SIDE_COUNT], const Comparison *comparison, Error *error);
