// The techniques that an option chooses between, a row each: ROW(value, name, technique, traits).
// render/techniques/TECHNIQUE.h carries it out. All other code asks for a trait, never for a value.
#pragma once

typedef enum {
    TRAIT_MERGES_CALLS = 1 << 0,     // One call makes several draws.
    TRAIT_SHARES_INSTANCES = 1 << 1, // Those draws have one instance count and one first instance.
    TRAIT_GPU_DRIVEN = 1 << 2,       // Compute shaders cull and batch the objects whose order is free.
    TRAIT_REPLAYS = 1 << 3,          // Commands are recorded once.
    TRAIT_PER_DRAW = 1 << 4,         // A call before each draw delivers the constants of one object.
    TRAIT_IN_COMMANDS = 1 << 5,      // The constants' values are part of the commands.
    TRAIT_ONLY_RECORDING = 1 << 6,   // Constants are written only while commands are recorded.
    TRAIT_UPLOADED_ONCE = 1 << 7,    // Constants are never written again.
} Trait;

// clang-format off
#define METHODS(ROW) \
    ROW(METHOD_DIRECT, "direct", draw_direct, 0) \
    ROW(METHOD_MULTI, "multi", draw_multi, TRAIT_MERGES_CALLS | TRAIT_SHARES_INSTANCES) \
    ROW(METHOD_INDIRECT, "indirect", draw_indirect, TRAIT_MERGES_CALLS) \
    ROW(METHOD_INDIRECT_SINGLE, "indirect-single", draw_indirect_single, 0) \
    ROW(METHOD_GPU, "gpu", draw_gpu, TRAIT_MERGES_CALLS | TRAIT_GPU_DRIVEN) \
    ROW(METHOD_REUSE, "reuse", draw_reuse, TRAIT_REPLAYS)

// `auto` is resolved before anything is drawn.
#define CONSTANTS_WAYS(ROW) \
    ROW(CONSTANTS_AUTO, "auto", constants_ring, 0) \
    ROW(CONSTANTS_RING, "ring", constants_ring, TRAIT_PER_DRAW) \
    ROW(CONSTANTS_MAP, "map", constants_map, TRAIT_PER_DRAW | TRAIT_ONLY_RECORDING) \
    ROW(CONSTANTS_PUSH, "push", constants_push, TRAIT_PER_DRAW | TRAIT_IN_COMMANDS) \
    ROW(CONSTANTS_STORAGE, "storage", constants_storage, 0) \
    ROW(CONSTANTS_STATIC, "static", constants_static, TRAIT_UPLOADED_ONCE)
// clang-format on

#define TECHNIQUE_VALUE(value, name, technique, traits) value,
typedef enum { METHODS(TECHNIQUE_VALUE) } Method;
typedef enum { CONSTANTS_WAYS(TECHNIQUE_VALUE) } Constants;
