// What differs between two sides besides their times, in sentences.
#pragma once

#include "analysis/comparison.h"

// Fills the comparison's `differences`: device, driver, layers, variables, machine, options and pictures.
void differences_describe(Comparison *comparison);
// Why two cases' frames are not alike; free() it.
char *differences_of_workloads(const CaseResult *base, const CaseResult *new);
// Whether the option's `auto` follows from the device, so that it may differ though nobody asked for that.
bool differences_follow_machine(const Option *option);
