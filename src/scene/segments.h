// Arranges a scene's draws into passes, parts and segments.
#pragma once

#include "scene/scene.h"

// The scene has the draws of its main view, and `methods` the Method of each. This puts the shadow views'
// before them.
void segments_arrange(Scene *scene, const Case *spec, const uint8_t *methods);
