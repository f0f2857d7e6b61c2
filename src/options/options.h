// What one case draws, and how. options/table.c gives each field its name, range, default and help.
#pragma once

#include "options/techniques.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    LIMIT_OBJECTS = 16000000,
    LIMIT_SHADERS = 4096,
    LIMIT_MATERIALS = 16384,
    LIMIT_MESHES = 65536, // In one frame, over all groups.
    LIMIT_MESH_VERTICES = 1000000,
    LIMIT_TARGET_SIDE = 16384,
    LIMIT_THREADS = 256,
    LIMIT_FRAMES_IN_FLIGHT = 8,
    LIMIT_GROUPS = 64,
    LIMIT_LAYERS = 16,
    LIMIT_SHADOWS = 16,
    LIMIT_BARRIERS = 65536,
    LIMIT_UPLOADS = 16384,
    LIMIT_EXTRA_SETS = 1000000,
    LIMIT_LISTED_DRAWS = 1000000,
    LIMIT_LISTED_PASSES = 4096,
};

// `auto` and `all` are stored as zero, in a field of any kind that takes them.
enum { OPTION_AUTO = 0 };

typedef enum { PATTERN_SAME, PATTERN_MATERIAL, PATTERN_SHADER, PATTERN_RANDOM, PATTERN_ASSETS } Pattern;
typedef enum { BLEND_OPAQUE, BLEND_ALPHA, BLEND_ADDITIVE } Blend;
typedef enum { DEPTH_WRITE_AUTO, DEPTH_WRITE_OFF, DEPTH_WRITE_ON } DepthWrite;
typedef enum { UV_INTERPOLATED, UV_SCATTERED } UvSource;
typedef enum { CACHES_WARM, CACHES_COLD } Caches;
typedef enum { WAKE_AUTO, WAKE_SPIN, WAKE_SLEEP } Wake;
typedef enum { SORT_OFF, SORT_STATE, SORT_FRONT_TO_BACK, SORT_BACK_TO_FRONT } Sort;
typedef enum { VERTEX_BUFFERS_SHARED, VERTEX_BUFFERS_PER_MESH } VertexBuffers;
typedef enum { COMMAND_BUFFERS_AUTO, COMMAND_BUFFERS_PRIMARY, COMMAND_BUFFERS_SECONDARY } CommandBuffers;
typedef enum { PIPELINE_CACHE_COLD, PIPELINE_CACHE_WARM } PipelineCache;
typedef enum { COLOR_LOAD_CLEAR, COLOR_LOAD_KEEP, COLOR_LOAD_DONT_CARE } ColorLoad;
typedef enum { TEXTURE_RGBA8, TEXTURE_BC1, TEXTURE_ETC2, TEXTURE_ASTC } TextureFormat;
typedef enum { PRECISION_FP32, PRECISION_FP16, PRECISION_MIXED } Precision;
typedef enum { SHADING_FORWARD, SHADING_DEFERRED, SHADING_SUBPASS } Shading;
typedef enum { RESOLVE_IN_PASS, RESOLVE_SEPARATE } Resolve;

typedef struct {
    uint32_t low, high;
} Range;

typedef struct {
    uint32_t width, height;
} Size;

typedef struct {
    // Workload that each group has for itself.
    uint32_t draws;
    Pattern pattern;
    uint32_t batch, shaders, materials, meshes, first_shader, first_material;
    Range vertices;
    double skew, coverage, stretch, visible, moving, vary;
    uint32_t layer;
    Blend blend;
    bool depth_test;
    DepthWrite depth_write;
    bool alpha_test, shader_depth;
    UvSource uv;
    uint32_t tessellation;
    double displacement;

    // Workload of the whole frame.
    Size size;
    uint32_t seed, lights, texture_size;
    bool mipmaps, shuffle, backdrop;
    uint32_t shadows, barriers, uploads;
    double texture_uploads, logic_ms;
    Caches caches;

    // Technique. Each group has its own method.
    uint32_t threads;
    Wake wake;
    Sort sort;
    bool instancing;
    Method method;
    Constants constants;
    uint32_t constant_bytes;
    Descriptors descriptors;
    uint32_t extra_sets;
    ProgramKind programs;
    DynamicState dynamic_state;
    Rendering rendering;
    VertexPath vertex_path;
    bool bindless, cull, prewarm;
    PipelineCache pipeline_cache;
    uint32_t frames_in_flight;
    VertexBuffers vertex_buffers;
    bool rebind;
    CommandBuffers command_buffers;
    uint32_t submissions, target_switches;
    ColorLoad color_load;
    bool depth_store, transient, prepass;

    // Quality: techniques that may change the picture slightly. Each group has its own first three.
    Precision precision;
    bool lod;
    double margin;
    TextureFormat texture_format;
    Shading shading;
    uint32_t msaa;
    Resolve resolve;
} Options;

#define TECHNIQUE_TRAITS(value, name, technique, traits) [value] = (traits),
#define TRAITS_OF(LIST, value) ((const unsigned[]){LIST(TECHNIQUE_TRAITS)})[value]

static inline unsigned method_traits(Method method) {
    return TRAITS_OF(METHODS, method);
}

// Whether a chosen technique has any of these traits. Where groups differ in their method, a resolved case's
// own options have the leading one (options/case.h).
static inline bool options_have(const Options *options, unsigned any_of) {
    return any_of &
           (method_traits(options->method) | TRAITS_OF(CONSTANTS_WAYS, options->constants) |
            TRAITS_OF(DESCRIPTOR_WAYS, options->descriptors) | TRAITS_OF(PROGRAM_KINDS, options->programs) |
            TRAITS_OF(STATE_WAYS, options->dynamic_state) | TRAITS_OF(RENDERING_WAYS, options->rendering) |
            TRAITS_OF(VERTEX_PATHS, options->vertex_path));
}
