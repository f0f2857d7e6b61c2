// Whether the sides of `ab` differed as they were meant to.
#pragma once

#include "cli/side.h"

// Adds what the results cannot show to the comparison's differences, and to its doubts each sign that a
// side's flags had no effect. Call once both sides have had a round.
void sides_review(const Side sides[SIDE_COUNT], Comparison *comparison);
// False if the loader must have ignored the manifests that they name. Such a gate could never fail.
bool sides_had_their_drivers(const Side sides[SIDE_COUNT], const Comparison *comparison, Error *error);
