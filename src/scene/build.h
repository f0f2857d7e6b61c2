// Makes the scene of a resolved case.
#pragma once

#include "scene/scene.h"

Scene *scene_create(const Case *spec);
void scene_destroy(Scene *scene);
