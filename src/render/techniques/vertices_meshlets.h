// Mesh shaders draw meshlets: a workgroup for each meshlet of each instance. There is no task shader, so the
// GPU gets the same triangles as on the other paths.
#pragma once

#include "base/containers.h"
#include "render/techniques/vertices_pulled.h"
#include "scene/meshlets.h"

#include <math.h>

static VkPhysicalDeviceMeshShaderPropertiesEXT mesh_properties(const Adapter *adapter) {
    VkPhysicalDeviceMeshShaderPropertiesEXT properties = {STYPE(PHYSICAL_DEVICE_MESH_SHADER_PROPERTIES_EXT)};
    adapter_properties(adapter, &properties);
    return properties;
}

// Every device allows a thread for each of a meshlet's outputs, and some prefer that.
static uint32_t preferred_threads(const Adapter *adapter) {
    enum { ONE_FOR_EACH_OUTPUT = 128, FEWEST = 32 };
    VkPhysicalDeviceMeshShaderPropertiesEXT device = mesh_properties(adapter);
    return device.prefersLocalInvocationVertexOutput || device.prefersLocalInvocationPrimitiveOutput
               ? ONE_FOR_EACH_OUTPUT
               : MIN(MAX(device.maxPreferredMeshWorkGroupInvocations, FEWEST), ONE_FOR_EACH_OUTPUT);
}

static void meshlets_demand(Demands *demands) {
    Error cause = {""};
    bool loaded = meshlets_load(&cause);
    DEMAND(demands, loaded, "%s", cause.text);
    pulled_demand(demands);
    demands->push_bytes += sizeof(MeshDraw);
    VkPhysicalDeviceMeshShaderPropertiesEXT limits = mesh_properties(demands->adapter);
    // Even a meshlet whose triangles share no vertex has this many.
    const double fewest_triangles = floor(MESHLET_VERTICES / 3.0);
    const SceneEstimate *estimate = &demands->estimate;
    if (!demands->options->instancing && !options_have(demands->options, TRAIT_GPU_DRIVEN) &&
        !estimate->lists_instances)
        return;
    demands_limit(demands, estimate->most_instances, limits.maxMeshWorkGroupCount[1],
                  "instances in one draw, at worst", "maxMeshWorkGroupCount");
    demands_limit(demands, estimate->most_instances + estimate->most_triangles / fewest_triangles,
                  limits.maxMeshWorkGroupTotalCount, "meshlets in one draw, at worst",
                  "maxMeshWorkGroupTotalCount");
}

static void meshlets_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->geometry_stage = VK_SHADER_STAGE_MESH_BIT_EXT;
    interface->fetches_vertices = true;
    interface->push_bytes += sizeof(MeshDraw);
}

static void *meshlets_create(RenderContext *context) {
    Gpu *gpu = context->resources->gpu;
    size_t count = arrlenu(context->scene->meshes);
    Meshlets meshlets = meshlets_build(context->scene->meshes, count, gpu->alive);
    size_t bytes = arrlenu(meshlets.words) * sizeof(uint32_t);
    Buffer buffer =
        scope_buffer(context->scope, bytes,
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
    transfer_to_buffer(&gpu->transfer, buffer, 0, meshlets.words, bytes);
    pulled_share(context, buffer);
    // With these, the arguments of an indexed draw read as those of a mesh draw: meshlets, instances and 1 as
    // the counts of workgroups, and then the first meshlet and instance.
    VkMultiDrawIndexedInfoEXT *meshes = scope_alloc(context->scope, count, sizeof *meshes);
    for (size_t i = 0; i < count; i++)
        meshes[i] = (VkMultiDrawIndexedInfoEXT){.firstIndex = 1,
                                                .indexCount = meshlets.firsts[i + 1] - meshlets.firsts[i],
                                                .vertexOffset = (int32_t)meshlets.firsts[i]};
    context->meshes = meshes;
    meshlets_finish(&meshlets);
    uint32_t *threads = scope_alloc(context->scope, 1, sizeof *threads);
    *threads = preferred_threads(&context->device->adapter);
    return threads;
}

static void meshlets_adapt_pipeline(const void *threads, PipelineRequest *request) {
    request->key.mesh_threads = *(const uint32_t *)threads;
}

static const VertexTechnique vertices_meshlets = {
    {FEATURE(MESH_SHADERS), .demand = meshlets_demand, .describe = meshlets_describe,
     .create = meshlets_create, .adapt_pipeline = meshlets_adapt_pipeline},
    .has_meshlets = true,
};
