#include "render/layouts.h"

#include "base/containers.h"

#include <stdio.h>

#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT

const VkSamplerCreateInfo SMOOTH_SAMPLER = {
    STYPE(SAMPLER_CREATE_INFO), .magFilter = VK_FILTER_LINEAR, .minFilter = VK_FILTER_LINEAR,
    .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR, .maxLod = VK_LOD_CLAMP_NONE};

void layouts_init(Layouts *layouts, const Device *device) {
    *layouts = (Layouts){.scope.device = device};
    Scope *scope = &layouts->scope;
    VkSamplerCreateInfo sampler = {STYPE(SAMPLER_CREATE_INFO), .maxLod = VK_LOD_CLAMP_NONE};
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &layouts->nearest);
    SCOPE_CREATE(scope, Sampler, SAMPLER, &SMOOTH_SAMPLER, &layouts->smooth);
}

void layouts_finish(Layouts *layouts) {
    scope_clear(&layouts->scope);
    hmfree(layouts->cases);
}

ShaderInterface interface_of_scene(const Scene *scene, const Options *options, View view) {
    ShaderInterface interface = {.constant_bytes = options->constant_bytes,
                                 .geometry_stage = VK_SHADER_STAGE_VERTEX_BIT,
                                 .view = view,
                                 .subpass = options->shading == SHADING_SUBPASS};
    interface.bindless_textures = options->bindless ? scene->material_limit : 0;
    for (size_t i = 0; i < arrlenu(scene->surfaces); i++)
        interface.tessellates |= scene->surfaces[i].tessellation > 1;
    return interface;
}

void interface_add_variant(ShaderInterface *interface, const char *word) {
    size_t used = strlen(interface->vertex_variant);
    snprintf(interface->vertex_variant + used, sizeof interface->vertex_variant - used, "+%s", word);
}

static SetLayout frame_bindings(const ShaderInterface *interface) {
    VkShaderStageFlags stages = interface->geometry_stage | FRAGMENT |
                                (interface->tessellates ? VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT : 0);
    return (SetLayout){
        .bindings = {[BINDING_CAMERA] = {BINDING(UNIFORM_BUFFER, stages)},
                     [BINDING_OBJECTS] = {BINDING(STORAGE_BUFFER, interface->geometry_stage)},
                     [BINDING_INSTANCES] = {BINDING(STORAGE_BUFFER, interface->geometry_stage)},
                     [BINDING_TABLES] = {BINDING(STORAGE_BUFFER, FRAGMENT)},
                     [BINDING_GEOMETRY] = {BINDING(STORAGE_BUFFER, interface->geometry_stage)}},
        .binding_count = 1 + (interface->fetches_vertices     ? BINDING_GEOMETRY
                              : interface->view == VIEW_ORDER ? BINDING_TABLES
                              : interface->indexes_objects    ? BINDING_INSTANCES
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
    SetLayout frame = made.frame, material = material_bindings(layouts, interface);
    frame.flags = interface->frame_flags;
    material.flags = interface->material_flags;
    made.material = descriptors_layout(scope, material);
    made.gbuffer = descriptors_layout(scope, gbuffer_bindings(layouts, interface));
    if (interface->has_object_set)
        made.object = descriptors_layout(
            scope,
            (SetLayout){.bindings = {{BINDING(UNIFORM_BUFFER_DYNAMIC, interface->geometry_stage)}}, 1});
    made.sets[SET_FRAME] = frame.flags ? descriptors_layout(scope, frame).handle : frame.handle;
    made.sets[SET_MATERIAL] = made.material.handle;
    made.sets[SET_OBJECT] = made.object.handle;
    if (!interface->has_no_layout) {
        made.set_count = 1 + (interface->has_object_set ? SET_OBJECT : SET_MATERIAL);
        made.push = (VkPushConstantRange){interface->geometry_stage, 0, interface->push_bytes};
        made.objects = descriptors_pipeline_layout(scope, made.sets, made.set_count, made.push);
    }
    VkDescriptorSetLayout lighting[] = {
        [SET_FRAME] = made.frame.handle, [SET_MATERIAL] = made.gbuffer.handle};
    made.lighting =
        descriptors_pipeline_layout(scope, lighting, COUNT_OF(lighting), (VkPushConstantRange){0});
    return made;
}

CaseLayouts layouts_for_case(Layouts *layouts, ShaderInterface interface) {
    if (hmgeti(layouts->cases, interface) < 0) {
        CaseLayouts made = create_layouts(layouts, &interface);
        hmputs(layouts->cases, made);
    }
    return hmgets(layouts->cases, interface);
}
