#include "gpu/layouts.h"

#include "base/containers.h"

#define BINDING(TYPE, stages) .descriptorType = VK_DESCRIPTOR_TYPE_##TYPE, .stageFlags = (stages)
#define VERTEX VK_SHADER_STAGE_VERTEX_BIT
#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT
#define COMPUTE VK_SHADER_STAGE_COMPUTE_BIT

static VkPipelineLayout pipeline_layout(Scope *scope, const VkDescriptorSetLayout *sets, uint32_t count,
                                        uint32_t push_bytes) {
    VkPipelineLayout layout;
    VkPipelineLayoutCreateInfo info = {
        STYPE(PIPELINE_LAYOUT_CREATE_INFO),
        .setLayoutCount = count,
        .pSetLayouts = sets,
        .pushConstantRangeCount = push_bytes > 0,
        .pPushConstantRanges = &(VkPushConstantRange){VERTEX, 0, push_bytes},
    };
    SCOPE_CREATE(scope, PipelineLayout, PIPELINE_LAYOUT, &info, &layout);
    return layout;
}

void layouts_init(Layouts *layouts, const Device *device) {
    *layouts = (Layouts){.scope.device = device};
    Scope *scope = &layouts->scope;
    VkSamplerCreateInfo sampler = {STYPE(SAMPLER_CREATE_INFO), .maxLod = VK_LOD_CLAMP_NONE};
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &layouts->nearest);
    sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR;
    sampler.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &layouts->smooth);

    VkDescriptorSetLayoutBinding texture = {BINDING(COMBINED_IMAGE_SAMPLER, FRAGMENT),
                                            .pImmutableSamplers = &layouts->smooth};
    layouts->material = descriptors_layout(scope, (SetLayout){.bindings = {texture}, 1});
    layouts->object =
        descriptors_layout(scope, (SetLayout){.bindings = {{BINDING(UNIFORM_BUFFER_DYNAMIC, VERTEX)}}, 1});

    texture.pImmutableSamplers = &layouts->nearest;
    VkDescriptorSetLayoutBinding input = {BINDING(INPUT_ATTACHMENT, FRAGMENT)};
    layouts->lighting[0] = descriptors_layout(scope, (SetLayout){.bindings = {texture, texture}, 2});
    layouts->lighting[1] = descriptors_layout(scope, (SetLayout){.bindings = {input, input}, 2});

    VkDescriptorSetLayoutBinding storage = {BINDING(STORAGE_BUFFER, COMPUTE)};
    layouts->compute = descriptors_layout(
        scope,
        (SetLayout){.bindings = {{BINDING(UNIFORM_BUFFER, COMPUTE)}, storage, storage, storage, storage}, 5});
    layouts->compute_pipeline = pipeline_layout(scope, &layouts->compute.handle, 1, 0);
}

LayoutKey layouts_key(const Scene *scene, const Options *options, View view) {
    LayoutKey key = {.constant_bytes = options->constant_bytes,
                     .view = view,
                     .subpass = options->shading == SHADING_SUBPASS};
    if (options->constants == CONSTANTS_RING || options->constants == CONSTANTS_MAP)
        key.source = SOURCE_UNIFORM;
    else if (options->constants == CONSTANTS_PUSH)
        key.source = SOURCE_PUSH;
    else
        key.source = options->method == METHOD_MULTI ? SOURCE_MULTI : SOURCE_INDEXED;
    key.bindless_textures = options->bindless ? scene->material_limit : 0;
    for (size_t i = 0; i < arrlenu(scene->surfaces); i++)
        key.tessellates |= scene->surfaces[i].tessellation > 1;
    return key;
}

CaseLayouts layouts_for_case(Scope *scope, const Layouts *layouts, LayoutKey key) {
    CaseLayouts made = {.key = key};
    VkShaderStageFlags stages =
        VERTEX | FRAGMENT | (key.tessellates ? VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT : 0);
    SetLayout frame = {
        .bindings = {[BINDING_CAMERA] = {BINDING(UNIFORM_BUFFER, stages)},
                     [BINDING_OBJECTS] = {BINDING(STORAGE_BUFFER, VERTEX)},
                     [BINDING_INSTANCES] = {BINDING(STORAGE_BUFFER, VERTEX)},
                     [BINDING_TABLES] = {BINDING(STORAGE_BUFFER, FRAGMENT)}},
        .binding_count = 1 + (key.view == VIEW_ORDER         ? BINDING_TABLES
                              : key.source >= SOURCE_INDEXED ? BINDING_INSTANCES
                                                             : BINDING_CAMERA),
    };
    made.frame = descriptors_layout(scope, frame);
    if (key.bindless_textures) {
        SetLayout bindless = {
            .bindings = {{BINDING(SAMPLED_IMAGE, FRAGMENT), .descriptorCount = key.bindless_textures},
                         {BINDING(SAMPLER, FRAGMENT), .pImmutableSamplers = &layouts->smooth}},
            2};
        made.bindless = descriptors_layout(scope, bindless);
    }
    VkDescriptorSetLayout sets[] = {
        [SET_FRAME] = made.frame.handle,
        [SET_MATERIAL] = key.bindless_textures ? made.bindless.handle : layouts->material.handle,
        [SET_OBJECT] = layouts->object.handle,
    };
    made.objects =
        pipeline_layout(scope, sets, 1 + (key.source == SOURCE_UNIFORM ? SET_OBJECT : SET_MATERIAL),
                        key.source == SOURCE_PUSH ? key.constant_bytes : 0);
    sets[SET_MATERIAL] = layouts->lighting[key.subpass].handle;
    made.lighting = pipeline_layout(scope, sets, 1 + SET_MATERIAL, 0);
    return made;
}
