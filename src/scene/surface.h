// What tells one pipeline of a scene from another.
#pragma once

#include "scene/state_key.h"

#include <stdbool.h>

// It has no padding, so it can be hashed.
typedef struct {
    float displacement, margin;
    uint32_t shader, is_shadow;
    uint8_t blend, depth_test, depth_write, alpha_test, shader_depth, uv, precision, tessellation;
} Surface;

// The part of a key that a surface decides. `number` is its place among the scene's.
StateKey surface_key(const Surface *surface, uint32_t number);

// Whether one depth-only pipeline can draw both.
bool surfaces_have_same_depth(const Surface *one, const Surface *other);

// For each of a growable array of surfaces (base/containers.h), the number of the first that is like it. The
// caller frees that array with arrfree().
uint32_t *surfaces_find_stand_ins(const Surface *surfaces,
                                  bool (*are_alike)(const Surface *, const Surface *));
