// Blend and depth state are part of each pipeline, so nothing sets them.
#pragma once

#include "render/technique.h"

static const StateTechnique state_baked = {.set = NULL};
