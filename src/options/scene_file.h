// A scene file, read and checked, before its lists are swept.
#pragma once

#include "options/assignment.h"
#include "options/case.h"

enum {
    SCENE_FORMAT = 1,
    LIMIT_SCENE_BYTES = 128 << 20,
    LIMIT_NAME_BYTES = 200,
    LIMIT_GROUP_NAME_BYTES = sizeof((Group *)0)->name - 1,
    LIMIT_DESCRIPTION_BYTES = 2000,
};

// An entry of `cases`.
typedef struct {
    char *label, *rule;      // NULL if not given.
    size_t baseline;         // The entry that it is shown against.
    Assignment *assignments; // Of the whole frame and of groups.
    const char *call;        // As in a Case, but borrowed. No file can set it.
} SceneVariant;

// Its arrays are growable ones (base/containers.h). A zeroed one is the scene of the defaults.
typedef struct {
    char *name, *description; // NULL if not given.
    Assignment *assignments;  // Of the whole frame and of groups.
    char **group_names;
    SceneVariant *variants;
    DrawList *list; // NULL unless it lists its draws.
} SceneFile;

// `text` has a NUL after its `size` bytes. The error gives line and column. The caller finishes the scene,
// whatever the outcome.
bool scene_file_parse(const char *text, size_t size, SceneFile *scene, Error *error);
void scene_file_finish(SceneFile *scene);

static inline bool scene_file_has_calls(const SceneFile *scene) {
    return scene->variants && scene->variants->call;
}
