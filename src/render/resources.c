#include "render/resources.h"

#include <stdlib.h>

Resources *resources_create(Gpu *gpu) {
    Resources *resources = memory_alloc(1, sizeof *resources);
    resources->gpu = gpu;
    layouts_init(&resources->layouts, &gpu->device);
    resources->shaders.scope = resources->pipelines.scope = resources->targets.scope =
        resources->geometry.scope = resources->materials.scope = (Scope){.device = &gpu->device};
    resources->pipelines.alive = gpu->alive;
    return resources;
}

void resources_destroy(Resources *resources) {
    pipelines_finish(&resources->pipelines);
    shader_modules_finish(&resources->shaders);
    materials_finish(&resources->materials);
    geometry_finish(&resources->geometry);
    scope_clear(&resources->targets.scope);
    layouts_finish(&resources->layouts);
    free(resources);
}

void resources_prepare(Resources *resources, const Scene *scene, const Options *options) {
    Transfer *transfer = &resources->gpu->transfer;
    targets_prepare(&resources->targets, transfer, options);
    materials_prepare(&resources->materials, transfer, scene, options);
}
