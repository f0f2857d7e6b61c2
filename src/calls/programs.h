// The pipelines that calls draw and dispatch with.
#pragma once

#include "calls/fixtures.h"
#include "gpu/descriptors.h"

// All zero is the plain draw's. It has no padding, so it can be hashed.
typedef struct {
    // What its fragment or compute shader reads.
    VkDescriptorType type;
    uint32_t descriptors;
    VkDescriptorSetLayoutCreateFlags set_flags;
    uint32_t push_bytes;

    uint32_t shader; // Each number is another fragment or compute shader.
    VkDynamicState dynamic_state;
    bool has_dynamic_state;
    bool has_many_attributes, has_many_vertex_buffers, packs_attributes;
    bool has_many_targets, renders_dynamically, blends, ignores_depth;
    bool has_mesh_shader, computes;
    bool samples_image; // Its descriptors are samplers, and a second binding has the image for them.
    bool unused;
} ProgramKey;

typedef struct {
    VkPipeline pipeline;
    VkPipelineLayout layout;
    SetLayout set; // Of no bindings, if it reads no descriptors.
} Program;

// A pipeline's create info, with all that it points to.
typedef struct {
    VkGraphicsPipelineCreateInfo info;
    VkComputePipelineCreateInfo compute; // In its place, for a key that computes.
    ShaderStage shaders[2];
    VkPipelineShaderStageCreateInfo stages[2];
    uint32_t shader; // As in the key; the one specialisation constant.
    VkSpecializationInfo specialisation;
    VkVertexInputBindingDescription bindings[MOST_VERTEX_ATTRIBUTES];
    VkVertexInputAttributeDescription attributes[MOST_VERTEX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo vertex_input;
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineDepthStencilStateCreateInfo depth;
    VkPipelineColorBlendAttachmentState target_blends[MANY_TARGETS];
    VkPipelineColorBlendStateCreateInfo blend;
    VkDynamicState dynamic_state;
    VkPipelineDynamicStateCreateInfo dynamic;
    VkFormat formats[MANY_TARGETS];
    VkPipelineRenderingCreateInfo rendering;
} ProgramInfo;

enum {
    PUSHED_SET = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
    BUFFERED_SET = VK_DESCRIPTOR_SET_LAYOUT_CREATE_DESCRIPTOR_BUFFER_BIT_EXT,
};
enum { ALL_COLORS = 0xf };
enum { ATTRIBUTE_BYTES = 16, VERTEX_STRIDE = MOST_VERTEX_ATTRIBUTES * ATTRIBUTE_BYTES };

FeatureSet program_features(const ProgramKey *key);
// False, with the reason for a skip, if it passes one of the device's limits.
bool program_fits(const Adapter *adapter, const ProgramKey *key, Error *reason);

static inline uint32_t program_vertex_buffers(const ProgramKey *key) {
    return key->has_many_vertex_buffers ? MOST_VERTEX_ATTRIBUTES : 1;
}

static inline const FixturePass *program_pass(const Fixtures *fixtures, const ProgramKey *key) {
    return key->type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT
               ? &fixtures->input_pass
               : &fixtures->passes[key->has_many_targets][VK_ATTACHMENT_LOAD_OP_CLEAR];
}

static inline ProgramKey compute_program_key(uint32_t shader) {
    return (ProgramKey){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, .shader = shader, .computes = true};
}

// The layouts alone.
Program program_lay_out(Scope *scope, const ProgramKey *key);
void program_describe(Fixtures *fixtures, const ProgramKey *key, VkPipelineLayout layout, ProgramInfo *info);
// Each is made once, and lasts as long as the fixtures.
Program program_obtain(Fixtures *fixtures, ProgramKey key);
// Before the fixtures are destroyed.
void programs_forget(Fixtures *fixtures);

// Of the key's vertex or mesh shader for stage 0, and its fragment shader for stage 1. It needs shader
// objects.
#if HAS_SHADER_OBJECTS
VkShaderCreateInfoEXT program_shader_info(const ProgramInfo *info, uint32_t stage);
#endif
