// Finds the scenes that a user names: built-in ones, files, folders and standard input.
#pragma once

#include "options/scene_file.h"

typedef struct {
    SceneFile file;
    char *origin; // For messages.
    char *path;   // NULL unless it came from a file.
} LoadedScene;

// Both append to a growable array (base/containers.h), even on failure.
// A built-in name comes before a file of that name, which "./NAME" and "NAME/" reach.
bool scenes_load(const char *operand, LoadedScene **scenes, Error *error);
bool scenes_load_built_in(LoadedScene **scenes, Error *error);
void scenes_free(LoadedScene *scenes);

// A new string: the path less any ".json".
char *scenes_without_extension(const char *path);
bool scenes_is_built_in(const char *operand);
// Whether there is anything for scenes_load() to read.
bool scenes_exist(const char *operand);
