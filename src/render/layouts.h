// What shaders can reach: the layouts of descriptor sets and pipelines.
#pragma once

#include "gpu/descriptors.h"
#include "options/settings.h"
#include "scene/scene.h"

// How a case's shaders get their inputs. Each technique fills in its part. Cases with equal ones have
// compatible layouts, and can share pipelines. It has no padding, so it can be hashed.
typedef struct {
    uint32_t constant_bytes;
    uint32_t geometry_stage;    // The vertex or the mesh shader, which reads the constants.
    uint32_t fetches_vertices;  // The frame's set has the meshes.
    uint32_t push_bytes;        // Of push constants.
    uint32_t has_object_set;    // A uniform buffer with a dynamic offset holds the object's constants.
    uint32_t indexes_objects;   // The frame's set has all objects' constants, and the instance list.
    uint32_t bindless_textures; // 0 if materials are bound.
    uint32_t frame_flags, material_flags; // Of the layouts of the sets that objects are drawn with.
    uint32_t has_no_layout;               // Descriptor heaps need none.
    uint32_t reads_locally;               // The lighting reads the G-buffer while that is still attached.
    uint32_t tessellates, view, subpass;
    char vertex_variant[32]; // As "+INDEXED+MULTI"; mk/shaders.mk says what that means.
} ShaderInterface;

typedef struct {
    ShaderInterface key;
    SetLayout frame, material, object, gbuffer;
    // What `objects` is made of.
    VkDescriptorSetLayout sets[SET_OBJECT + 1];
    uint32_t set_count;
    VkPushConstantRange push;
    VkPipelineLayout objects, lighting;
} CaseLayouts;

// Vulkan 1.1 needs a layout for as long as its pipelines are in use, so these last as long as the device.
typedef struct {
    Scope scope;
    VkSampler smooth, nearest;
    CaseLayouts *cases; // A hash map.
} Layouts;

// Of the sampler of all materials.
extern const VkSamplerCreateInfo SMOOTH_SAMPLER;

void layouts_init(Layouts *layouts, const Device *device);
void layouts_finish(Layouts *layouts);

// The part that no technique decides.
ShaderInterface interface_of_scene(const Scene *scene, const Options *options, View view);
// Defines one more word in the vertex shader.
void interface_add_variant(ShaderInterface *interface, const char *word);

CaseLayouts layouts_for_case(Layouts *layouts, ShaderInterface interface);
