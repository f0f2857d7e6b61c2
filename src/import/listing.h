#pragma once

#include "import/frames.h"
#include "import/imported.h"

// Fills in the list, tally and counts of `imported`, and the options that follow from its order, from a frame
// that draws. Shaders, materials and meshes past the scene format's limits are folded onto others; a frame
// past its other limits is refused.
bool listing_make(const CapturedFrame *frame, Imported *imported, Error *error);
