// The list of calls, as the rest of the program sees it. It loads no driver.
#pragma once

#include "gpu/feature_set.h"

#include <stdbool.h>
#include <stddef.h>

#define CALLS_SCENE "calls"

typedef struct Call Call;

typedef struct {
    const Call *call;
    const char *label;    // "draw/indexed"
    const char *makes;    // The Vulkan calls of one repetition.
    const char *baseline; // The label of the plain draw or dispatch that it includes, or NULL.
    FeatureSet features;
} CallEntry;

// False past the last.
bool catalogue_entry(size_t number, CallEntry *entry);
// The label must be one of them.
CallEntry catalogue_find(const char *label);
