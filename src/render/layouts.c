#include "render/layouts.h"

#include "base/containers.h"

#include <stdio.h>

#define VERTEX VK_SHADER_STAGE_VERTEX_BIT
#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT

void layouts_init(Layouts *layouts, const Device *device) {
    *layouts = (Layouts){.scope.device = device};
    Scope *scope = &layouts->scope;
    VkSamplerCreateInfo sampler = {STYPE(SAMPLER_CREATE_INFO), .maxLod = VK_LOD_CLAMP_NONE};
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &layouts->nearest);
    sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR;
    sampler.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &layouts->smooth);
}

void layouts_finish(Layouts *layouts) {
    scope_clear(&layouts->scope);
    hmfree(layouts->cases);
}

ShaderInterface interface_of_scene(const Scene *scene, const Options *options, View view) {
    ShaderInterface interface = {.constant_bytes = options->constant_bytes,
                                 .view = view,
                                 .subpass = options->shading == SHADING_SUBPASS};
    for (size_t i = 0; i < arrlenu(scene->surfaces); i++)
        interface.tessellates |= scene->surfaces[i].tessellation > 1;
    return interface;
}

void interface_add_variant(ShaderInterface *interface, const char *word) {
    size_t used = strlen(interface->vertex_variant);
    snprintf(interface->vertex_variant + used, sizeof interface->vertex_variant - used, "+%s", word);
}

static SetLayout frame_bindings(const ShaderInterface *interface) {
    VkShaderStageFlags stages =
        VERTEX | FRAGMENT | (interface->tessellates ? VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT : 0);
    return (SetLayout){
        .bindings = {[BINDING_CAMERA] = {BINDING(UNIFORM_BUFFER, stages)},
                     [BINDING_OBJECTS] = {BINDING(STORAGE_BUFFER, VERTEX)},
                     [BINDING_INSTANCES] = {BINDING(STORAGE_BUFFER, VERTEX)},
                     [BINDING_TABLES] = {BINDING(STORAGE_BUFFER, FRAGMENT)}},
        .binding_count = 1 + (interface->view == VIEW_ORDER ? BINDING_TABLES
                              : interface->indexes_objects  ? BINDING_INSTANCES
                                                            : BINDING_CAMERA),
    };
}

static SetLayout material_bindings(const Layouts *layouts, const ShaderInterface *interface) {
    if (!interface->bindless_textures)
        return (SetLayout){
            .bindings = {{BINDING(COMBINED_IMAGE_SAMPLER, FRAGMENT), .pImmutableSamplers = &layouts->smooth}},
            1};
    return (SetLayout){
        .bindings = {{BINDING(SAMPLED_IMAGE, FRAGMENT), .descriptorCount = interface->bindless_textures},
                     {BINDING(SAMPLER, FRAGMENT), .pImmutableSamplers = &layouts->smooth}},
        2};
}

static SetLayout gbuffer_bindings(const Layouts *layouts, const ShaderInterface *interface) {
    VkDescriptorSetLayoutBinding image = {BINDING(INPUT_ATTACHMENT, FRAGMENT)};
    if (!interface->subpass)
        image = (VkDescriptorSetLayoutBinding){BINDING(COMBINED_IMAGE_SAMPLER, FRAGMENT),
                                               .pImmutableSamplers = &layouts->nearest};
    return (SetLayout){.bindings = {image, image}, 2};
}

static CaseLayouts create_layouts(Layouts *layouts, const ShaderInterface *interface) {
    Scope *scope = &layouts->scope;
    CaseLayouts made = {.key = *interface};
    made.frame = descriptors_layout(scope, frame_bindings(interface));
    made.material = descriptors_layout(scope, material_bindings(layouts, interface));
    made.gbuffer = descriptors_layout(scope, gbuffer_bindings(layouts, interface));
    if (interface->has_object_set)
        made.object = descriptors_layout(
            scope, (SetLayout){.bindings = {{BINDING(UNIFORM_BUFFER_DYNAMIC, VERTEX)}}, 1});
    VkDescriptorSetLayout sets[] = {[SET_FRAME] = made.frame.handle,
                                    [SET_MATERIAL] = made.material.handle,
                                    [SET_OBJECT] = made.object.handle};
    made.objects =
        descriptors_pipeline_layout(scope, sets, 1 + (made.object.handle ? SET_OBJECT : SET_MATERIAL),
                                    (VkPushConstantRange){VERTEX, 0, interface->push_bytes});
    sets[SET_MATERIAL] = made.gbuffer.handle;
    made.lighting = descriptors_pipeline_layout(scope, sets, 1 + SET_MATERIAL, (VkPushConstantRange){0});
    return made;
}

CaseLayouts layouts_for_case(Layouts *layouts, ShaderInterface interface) {
    if (hmgeti(layouts->cases, interface) < 0) {
        CaseLayouts made = create_layouts(layouts, &interface);
        hmputs(layouts->cases, made);
    }
    return hmgets(layouts->cases, interface);
}
