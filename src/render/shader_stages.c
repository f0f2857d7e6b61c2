#include "render/shader_stages.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 64 };

#define ADD_STAGE(STAGE, name)                                                                               \
    (stages.of[stages.count++] = shader_stage(modules, VK_SHADER_STAGE_##STAGE, name))

static ShaderStages object_stages(ShaderModules *modules, const PipelineKey *key) {
    const Surface *surface = &key->surface;
    ShaderStages stages = {0};
    char name[NAME_SIZE];
    VkShaderStageFlagBits first = key->interface.geometry_stage;
    snprintf(name, sizeof name, "surface%s.%s", key->interface.vertex_variant,
             first == VK_SHADER_STAGE_VERTEX_BIT ? "vert" : "mesh");
    stages.of[stages.count++] = shader_stage(modules, first, name);
    if (surface->tessellation > 1) {
        ADD_STAGE(TESSELLATION_CONTROL_BIT, "surface.tesc");
        ADD_STAGE(TESSELLATION_EVALUATION_BIT, "surface.tese");
    }
    if (key->kind == PIPELINE_DEPTH_ONLY && !surface->alpha_test)
        return stages;
    if (surface->is_shadow)
        snprintf(name, sizeof name, "shadow.frag");
    else if (key->interface.view != VIEW_SCENE)
        snprintf(name, sizeof name, "view%s.frag", key->interface.view == VIEW_ORDER ? "+ORDER" : "");
    else
        snprintf(name, sizeof name, "surface%s%s%s.frag",
                 pipeline_writes_gbuffer(key)           ? "+GBUFFER"
                 : surface->precision != PRECISION_FP32 ? "+HALF"
                                                        : "",
                 key->interface.bindless_textures ? "+BINDLESS" : "", surface->shader_depth ? "+DEPTH" : "");
    ADD_STAGE(FRAGMENT_BIT, name);
    return stages;
}

ShaderStages shader_stages(ShaderModules *modules, const PipelineKey *key) {
    if (pipeline_draws_objects(key))
        return object_stages(modules, key);
    const char *backdrop = pipeline_writes_gbuffer(key) ? "backdrop+GBUFFER.frag" : "backdrop.frag";
    const char *light = key->interface.reads_locally      ? "light+SUBPASS+LOCAL_READ.frag"
                        : key->shading == SHADING_SUBPASS ? "light+SUBPASS.frag"
                                                          : "light.frag";
    ShaderStages stages = {0};
    ADD_STAGE(VERTEX_BIT, "screen.vert");
    ADD_STAGE(FRAGMENT_BIT, key->kind == PIPELINE_BACKDROP ? backdrop : light);
    return stages;
}

static void fill_values(const PipelineKey *key, uint32_t values[SPEC_COUNT]) {
    const Surface *surface = &key->surface;
    values[SPEC_OBJECT_VECTORS] = key->interface.constant_bytes / 16;
    values[SPEC_SHADER] = surface->shader;
    values[SPEC_WIDTH] = key->size.width;
    values[SPEC_HEIGHT] = key->size.height;
    values[SPEC_MESH_THREADS] = key->mesh_threads;
    values[SPEC_SALT] = key->salt;
    values[SPEC_BLEND] = surface->blend;
    values[SPEC_ALPHA_TEST] = surface->alpha_test;
    values[SPEC_SCATTERED_UV] = surface->uv == UV_SCATTERED;
    values[SPEC_MIXED_PRECISION] = surface->precision == PRECISION_MIXED;
    values[SPEC_POINT_LIGHTS] = key->point_lights;
    values[SPEC_DEPTH_ONLY] = key->kind == PIPELINE_DEPTH_ONLY;
    values[SPEC_TESSELLATION] = surface->tessellation;
    memcpy(&values[SPEC_DISPLACEMENT], &surface->displacement, sizeof(float));
    memcpy(&values[SPEC_MARGIN], &surface->margin, sizeof(float));
}

void shader_specialise(const PipelineKey *key, Specialisation *specialisation) {
    const uint32_t bytes = sizeof *specialisation->values;
    fill_values(key, specialisation->values);
    for (uint32_t i = 0; i < SPEC_COUNT; i++)
        specialisation->entries[i] = (VkSpecializationMapEntry){i, i * bytes, bytes};
    specialisation->fragment = (VkSpecializationInfo){SPEC_COUNT, specialisation->entries, SPEC_COUNT * bytes,
                                                      specialisation->values};
    // Without the shader's number, so that drivers compile the one vertex shader once.
    specialisation->other_stages = (VkSpecializationInfo){SPEC_SHADER, specialisation->entries,
                                                          SPEC_SHADER * bytes, specialisation->values};
}

VkPipelineShaderStageCreateInfo shader_stage_info(ShaderStage stage, const Specialisation *specialisation) {
    return (VkPipelineShaderStageCreateInfo){
        STYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stage.stage, .module = stage.module,
        .pName = "main",
        .pSpecializationInfo = stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT ? &specialisation->fragment
                                                                           : &specialisation->other_stages};
}
