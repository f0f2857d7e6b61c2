// A model of the bytes that one frame moves to and from memory. docs/experiments.md gives its terms.
#pragma once

#include "draw/census.h"

// `object_passes` is the number of render passes that draw objects.
double traffic_on_tiler(const Options *options, const Census *census, uint32_t object_passes);
double traffic_on_immediate(const Options *options, const Census *census, uint32_t object_passes);
