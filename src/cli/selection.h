// The cases that a command line asks for.
#pragma once

#include "cli/arguments.h"
#include "cli/scene_source.h"

// Its arrays are growable ones (base/containers.h).
typedef struct {
    LoadedScene *scenes;
    Case *cases;        // Swept, filtered and sharded. They borrow the scenes' lists.
    const char **paths; // Of the scenes that came from files.
    Shard shard;        // 1/1 without --shard.
} Selection;

// Starts from a zeroed selection, which the caller finishes whatever the outcome.
bool selection_make(Arguments *arguments, Selection *selection, Error *error);
void selection_finish(Selection *selection);
