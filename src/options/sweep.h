// Turns a scene and the flags laid over it into cases.
#pragma once

#include "options/scene_file.h"

// Appends unresolved cases, which borrow the scene's list, to a growable array (base/containers.h), up to
// LIMIT_CASES in all. Lists that all of the scene's `cases` share vary slowest, in the option table's order,
// so that a case stands next to its baseline.
bool sweep_expand(const SceneFile *scene, const Assignment *flags, Case **cases, Error *error);

// Of a growable array.
void cases_free(Case *cases);
