// What a case may need beyond Vulkan 1.1. gpu/features.c has a row for each.
#pragma once

#include <stdint.h>

// A feature comes after those that it needs.
typedef enum {
    FEATURE_DRAW_PARAMETERS,
    FEATURE_MULTI_DRAW,
    FEATURE_FIRST_INSTANCE,
    FEATURE_MULTI_INDIRECT,
    FEATURE_INDIRECT_COUNT,
    FEATURE_IMAGE_ARRAY_INDEXING,
    FEATURE_BINDLESS,
    FEATURE_FP16,
    FEATURE_TESSELLATION,
    FEATURE_BC,
    FEATURE_ETC2,
    FEATURE_ASTC,
    FEATURE_STATISTICS,
    FEATURE_FRAGMENT_ATOMICS,
    FEATURE_TIMESTAMPS,
    FEATURE_SWAPCHAIN,
    FEATURE_PORTABILITY_SUBSET,
    FEATURE_COUNT,
} Feature;

typedef uint64_t FeatureSet;
_Static_assert(FEATURE_COUNT <= 64, "a set has a bit for each feature");

#define FEATURE_BIT(feature) ((FeatureSet)1 << (feature))
// FEATURE(FP16) is the set of FEATURE_FP16 alone.
#define FEATURE(name) FEATURE_BIT(FEATURE_##name)
