// The techniques that an option chooses between, a row each: ROW(value, name, technique, traits).
// render/techniques/TECHNIQUE.h carries it out. All other code asks for a trait, never for a value.
// An `auto` is resolved before anything is drawn, so its row's technique is never used.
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
    TRAIT_DYNAMIC_OFFSET = 1 << 8,   // Constants are a uniform buffer with a dynamic offset.
    TRAIT_GENERATES = 1 << 9,        // The GPU chooses each draw's program.
    TRAIT_WRITES_AT_BIND = 1 << 10,  // Each bind of a material writes its descriptor.
    TRAIT_NO_SETS = 1 << 11,         // Descriptors lie in the program's own memory.
    TRAIT_NO_PIPELINES = 1 << 12,    // All state is dynamic, and there are no render pass objects.
    TRAIT_SUSPENDS = 1 << 13,        // A render pass can go on in the next primary command buffer.
    TRAIT_SHADER_FETCH = 1 << 14,    // Shaders read the vertices from one storage buffer.
    TRAIT_MESHLETS = 1 << 15,
    TRAIT_ALLOCATES_SETS = 1 << 16, // Each frame's descriptor sets come from a pool that it resets.
} Trait;

// clang-format off
#define METHODS(ROW) \
    ROW(METHOD_DIRECT, "direct", draw_direct, 0) \
    ROW(METHOD_MULTI, "multi", draw_multi, TRAIT_MERGES_CALLS | TRAIT_SHARES_INSTANCES) \
    ROW(METHOD_INDIRECT, "indirect", draw_indirect, TRAIT_MERGES_CALLS) \
    ROW(METHOD_INDIRECT_SINGLE, "indirect-single", draw_indirect_single, 0) \
    ROW(METHOD_GPU, "gpu", draw_gpu, TRAIT_MERGES_CALLS | TRAIT_GPU_DRIVEN) \
    ROW(METHOD_GENERATED, "generated", draw_generated, TRAIT_MERGES_CALLS | TRAIT_GPU_DRIVEN | TRAIT_GENERATES) \
    ROW(METHOD_REUSE, "reuse", draw_reuse, TRAIT_REPLAYS)

#define CONSTANTS_WAYS(ROW) \
    ROW(CONSTANTS_AUTO, "auto", constants_ring, 0) \
    ROW(CONSTANTS_RING, "ring", constants_ring, TRAIT_PER_DRAW | TRAIT_DYNAMIC_OFFSET) \
    ROW(CONSTANTS_MAP, "map", constants_map, TRAIT_PER_DRAW | TRAIT_DYNAMIC_OFFSET | TRAIT_ONLY_RECORDING) \
    ROW(CONSTANTS_PUSH, "push", constants_push, TRAIT_PER_DRAW | TRAIT_IN_COMMANDS) \
    ROW(CONSTANTS_ADDRESS, "address", constants_address, TRAIT_PER_DRAW) \
    ROW(CONSTANTS_STORAGE, "storage", constants_storage, 0) \
    ROW(CONSTANTS_STATIC, "static", constants_static, TRAIT_UPLOADED_ONCE)

#define DESCRIPTOR_WAYS(ROW) \
    ROW(DESCRIPTORS_SETS, "sets", material_sets, 0) \
    ROW(DESCRIPTORS_UPDATE, "update", material_update, TRAIT_WRITES_AT_BIND | TRAIT_ALLOCATES_SETS) \
    ROW(DESCRIPTORS_TEMPLATE, "template", material_template, TRAIT_WRITES_AT_BIND | TRAIT_ALLOCATES_SETS) \
    ROW(DESCRIPTORS_PUSH, "push", material_push, TRAIT_WRITES_AT_BIND) \
    ROW(DESCRIPTORS_BUFFER, "buffer", material_buffer, TRAIT_NO_SETS) \
    ROW(DESCRIPTORS_HEAP, "heap", material_heap, TRAIT_NO_SETS)

#define PROGRAM_KINDS(ROW) \
    ROW(PROGRAMS_PIPELINES, "pipelines", program_pipelines, 0) \
    ROW(PROGRAMS_LIBRARIES, "libraries", program_libraries, 0) \
    ROW(PROGRAMS_OBJECTS, "objects", program_objects, TRAIT_NO_PIPELINES)

#define STATE_WAYS(ROW) \
    ROW(DYNAMIC_STATE_AUTO, "auto", state_baked, 0) \
    ROW(DYNAMIC_STATE_OFF, "off", state_baked, 0) \
    ROW(DYNAMIC_STATE_ON, "on", state_dynamic, 0)

#define RENDERING_WAYS(ROW) \
    ROW(RENDERING_AUTO, "auto", pass_classic, 0) \
    ROW(RENDERING_PASSES, "passes", pass_classic, 0) \
    ROW(RENDERING_DYNAMIC, "dynamic", pass_dynamic, TRAIT_SUSPENDS)

#define VERTEX_PATHS(ROW) \
    ROW(VERTEX_PATH_INPUT, "input", vertices_input, 0) \
    ROW(VERTEX_PATH_PULLED, "pulled", vertices_pulled, TRAIT_SHADER_FETCH) \
    ROW(VERTEX_PATH_MESH, "mesh", vertices_meshlets, TRAIT_SHADER_FETCH | TRAIT_MESHLETS)
// clang-format on

#define TECHNIQUE_VALUE(value, name, technique, traits) value,
typedef enum { METHODS(TECHNIQUE_VALUE) METHOD_COUNT } Method;
typedef enum { CONSTANTS_WAYS(TECHNIQUE_VALUE) } Constants;
typedef enum { DESCRIPTOR_WAYS(TECHNIQUE_VALUE) } Descriptors;
typedef enum { PROGRAM_KINDS(TECHNIQUE_VALUE) } ProgramKind;
typedef enum { STATE_WAYS(TECHNIQUE_VALUE) } DynamicState;
typedef enum { RENDERING_WAYS(TECHNIQUE_VALUE) } Rendering;
typedef enum { VERTEX_PATHS(TECHNIQUE_VALUE) } VertexPath;
