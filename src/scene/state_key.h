// All that a draw needs bound, and its mesh, in 64 bits. Never its position.
#pragma once

#include <stdint.h>

typedef uint64_t StateKey;

enum { KEY_MATERIAL_SHIFT = 16, KEY_PIPELINE_SHIFT = 32, KEY_BLEND_SHIFT = 56 };

#define KEY_MESH ((StateKey)0xffff)
#define KEY_MATERIAL ((StateKey)0xffff << KEY_MATERIAL_SHIFT)
#define KEY_PIPELINE ((StateKey)0xffffff << KEY_PIPELINE_SHIFT)
// These follow from the pipeline. They are in the key so that their changes can be counted without a look-up.
#define KEY_BLEND ((StateKey)3 << KEY_BLEND_SHIFT)
#define KEY_DEPTH_TEST ((StateKey)1 << 58)
#define KEY_DEPTH_WRITE ((StateKey)1 << 59)
#define KEY_DEPTH_EQUAL ((StateKey)1 << 60) // The test after a prepass.
// The draw starts a multi-draw call, in a list that says where they start.
#define KEY_CALL ((StateKey)1 << 61)
#define KEY_DEPTH (KEY_DEPTH_TEST | KEY_DEPTH_WRITE | KEY_DEPTH_EQUAL)

static inline uint32_t key_mesh(StateKey key) {
    return (uint16_t)key;
}

static inline uint32_t key_material(StateKey key) {
    return (uint16_t)(key >> KEY_MATERIAL_SHIFT);
}

static inline uint32_t key_pipeline(StateKey key) {
    return (uint32_t)((key & KEY_PIPELINE) >> KEY_PIPELINE_SHIFT);
}
