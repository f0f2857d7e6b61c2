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

// The side's last value for the variable whose name is `name` up to any '='; NULL if it sets none.
const char *side_variable(const Side *side, const char *name);
