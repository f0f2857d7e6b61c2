// What shaders can reach: the layouts of descriptor sets and pipelines.
#pragma once

#include "gpu/descriptors.h"
#include "options/settings.h"
#include "scene/scene.h"

// Those that last as long as the device.
typedef struct {
    Scope scope;
    VkSampler smooth, nearest;
    SetLayout material, object, compute;
    SetLayout lighting[2]; // With sampled images, and with input attachments.
    VkPipelineLayout compute_pipeline;
} Layouts;

// Where the vertex shader finds an object's constants.
typedef enum { SOURCE_UNIFORM, SOURCE_PUSH, SOURCE_INDEXED, SOURCE_MULTI } ConstantSource;

// What decides a case's layouts. Cases with equal keys have compatible ones, and can share pipelines.
typedef struct {
    uint32_t source, constant_bytes;
    uint32_t bindless_textures; // 0 if materials are bound.
    uint32_t tessellates, view, subpass;
} LayoutKey;

typedef struct {
    LayoutKey key;
    SetLayout frame, bindless;
    VkPipelineLayout objects, lighting;
} CaseLayouts;

void layouts_init(Layouts *layouts, const Device *device);
LayoutKey layouts_key(const Scene *scene, const Options *options, View view);
CaseLayouts layouts_for_case(Scope *scope, const Layouts *layouts, LayoutKey key);
