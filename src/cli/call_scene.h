// The built-in scene that has a case for each Vulkan call.
#pragma once

#include "options/scene_file.h"

// Adds the calls for which `is_wanted` is true of "calls/FAMILY/WHAT", with the plain draw or dispatch that
// they include. The scene is zeroed, or was filled by this before.
void call_scene_add(SceneFile *scene, bool (*is_wanted)(const char *operand, const char *name),
                    const char *operand);
