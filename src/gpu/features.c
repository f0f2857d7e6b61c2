#include "gpu/features.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BITS = 3 };

typedef struct {
    const char *name;      // As a skip shows it.
    const char *use;       // What `devices` says cannot run without it. NULL if only other rows need it.
    const char *extension; // Needed unless the device has `core_version`.
    uint32_t core_version;
    VkStructureType structure;
    size_t bits[MOST_BITS]; // Offsets in that structure; the unused ones are zero.
    FeatureSet needs;
    bool alters_driver, core_has_no_bits;
    int release; // Of the headers that brought it, if that is later than the oldest that dcbench builds with.
} FeatureRow;

#define IN(TYPE) .structure = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##TYPE
#define BIT(Type, member) offsetof(VkPhysicalDevice##Type, member)
#define CORE(member) IN(FEATURES_2), .bits = {BIT(Features2, features.member)}

// The part of a row that only newer headers can spell.
#if HAS_SHADER_OBJECTS
#define WITH_SHADER_OBJECTS(...) __VA_ARGS__, .release = RELEASE_SHADER_OBJECTS
#else
#define WITH_SHADER_OBJECTS(...) .release = RELEASE_SHADER_OBJECTS
#endif
#if HAS_LOCAL_READ
#define WITH_LOCAL_READ(...) __VA_ARGS__, .release = RELEASE_LOCAL_READ
#else
#define WITH_LOCAL_READ(...) .release = RELEASE_LOCAL_READ
#endif
#if HAS_GENERATED_COMMANDS
#define WITH_GENERATED_COMMANDS(...) __VA_ARGS__, .release = RELEASE_GENERATED_COMMANDS
#else
#define WITH_GENERATED_COMMANDS(...) .release = RELEASE_GENERATED_COMMANDS
#endif
#if HAS_DESCRIPTOR_HEAPS
#define WITH_DESCRIPTOR_HEAPS(...) __VA_ARGS__, .release = RELEASE_DESCRIPTOR_HEAPS
#else
#define WITH_DESCRIPTOR_HEAPS(...) .release = RELEASE_DESCRIPTOR_HEAPS
#endif

// Headers before 1.4 lack the name.
#define VERSION_1_4 VK_MAKE_API_VERSION(0, 1, 4, 0)

// clang-format off
static const FeatureRow rows[FEATURE_COUNT] = {
    [FEATURE_DRAW_PARAMETERS] = {"shaderDrawParameters",
        IN(SHADER_DRAW_PARAMETERS_FEATURES), {BIT(ShaderDrawParametersFeatures, shaderDrawParameters)}},
    [FEATURE_MULTI_DRAW] = {"VK_EXT_multi_draw with shaderDrawParameters", "method=multi", "VK_EXT_multi_draw",
        IN(MULTI_DRAW_FEATURES_EXT), {BIT(MultiDrawFeaturesEXT, multiDraw)}, .needs = FEATURE(DRAW_PARAMETERS)},
    [FEATURE_FIRST_INSTANCE] = {"drawIndirectFirstInstance", "method=indirect-single with constants=storage,static",
        CORE(drawIndirectFirstInstance)},
    [FEATURE_MULTI_INDIRECT] = {"multiDrawIndirect with drawIndirectFirstInstance", "method=indirect",
        CORE(multiDrawIndirect), .needs = FEATURE(FIRST_INSTANCE)},
    // Vulkan 1.2 has its bit only in a structure that cannot be chained beside those of other rows.
    [FEATURE_INDIRECT_COUNT] = {"VK_KHR_draw_indirect_count", "method=gpu", .extension = "VK_KHR_draw_indirect_count"},
    [FEATURE_IMAGE_ARRAY_INDEXING] = {"shaderSampledImageArrayDynamicIndexing",
        CORE(shaderSampledImageArrayDynamicIndexing)},
    // With it, RADV 22 no longer tracks the memory behind each descriptor set that is bound.
    [FEATURE_BINDLESS] = {"VK_EXT_descriptor_indexing with shaderSampledImageArrayDynamicIndexing", "bindless",
        "VK_EXT_descriptor_indexing", VK_API_VERSION_1_2, IN(DESCRIPTOR_INDEXING_FEATURES),
        {BIT(DescriptorIndexingFeatures, runtimeDescriptorArray),
         BIT(DescriptorIndexingFeatures, shaderSampledImageArrayNonUniformIndexing)},
        .needs = FEATURE(IMAGE_ARRAY_INDEXING), .alters_driver = true},
    [FEATURE_VULKAN_1_2] = {"Vulkan 1.2", .core_version = VK_API_VERSION_1_2},
    [FEATURE_VULKAN_1_3] = {"Vulkan 1.3", .core_version = VK_API_VERSION_1_3},
    [FEATURE_BUFFER_ADDRESS] = {"bufferDeviceAddress", "constants=address", "VK_KHR_buffer_device_address",
        VK_API_VERSION_1_2, IN(BUFFER_DEVICE_ADDRESS_FEATURES), {BIT(BufferDeviceAddressFeatures, bufferDeviceAddress)},
        .alters_driver = true},
    [FEATURE_RENDER_PASS_2] = {"VK_KHR_create_renderpass2", NULL, "VK_KHR_create_renderpass2",
        .core_version = VK_API_VERSION_1_2},
    [FEATURE_DEPTH_RESOLVE] = {"VK_KHR_depth_stencil_resolve", NULL, "VK_KHR_depth_stencil_resolve",
        VK_API_VERSION_1_2, .needs = FEATURE(RENDER_PASS_2)},
    [FEATURE_DYNAMIC_RENDERING] = {"VK_KHR_dynamic_rendering", "rendering=dynamic", "VK_KHR_dynamic_rendering",
        VK_API_VERSION_1_3, IN(DYNAMIC_RENDERING_FEATURES), {BIT(DynamicRenderingFeatures, dynamicRendering)},
        .needs = FEATURE(DEPTH_RESOLVE)},
    [FEATURE_INDEPENDENT_BLEND] = {"independentBlend", CORE(independentBlend)},
    [FEATURE_LOCAL_READ] = {"VK_KHR_dynamic_rendering_local_read with independentBlend",
        "shading=subpass with rendering=dynamic", "VK_KHR_dynamic_rendering_local_read", VERSION_1_4,
        WITH_LOCAL_READ(IN(DYNAMIC_RENDERING_LOCAL_READ_FEATURES_KHR),
                        {BIT(DynamicRenderingLocalReadFeaturesKHR, dynamicRenderingLocalRead)}),
        .needs = FEATURE(DYNAMIC_RENDERING) | FEATURE(INDEPENDENT_BLEND)},
    [FEATURE_MAINTENANCE_5] = {"VK_KHR_maintenance5", NULL, "VK_KHR_maintenance5", VERSION_1_4,
        WITH_GENERATED_COMMANDS(IN(MAINTENANCE_5_FEATURES_KHR), {BIT(Maintenance5FeaturesKHR, maintenance5)}),
        .needs = FEATURE(VULKAN_1_3)},
    // Vulkan 1.4 has its bit only in a structure that cannot be chained beside those of other rows.
    [FEATURE_PUSH_DESCRIPTORS] = {"VK_KHR_push_descriptor", "descriptors=push", .extension = "VK_KHR_push_descriptor"},
    [FEATURE_DESCRIPTOR_BUFFER] = {"VK_EXT_descriptor_buffer on Vulkan 1.3", "descriptors=buffer",
        "VK_EXT_descriptor_buffer", IN(DESCRIPTOR_BUFFER_FEATURES_EXT), {BIT(DescriptorBufferFeaturesEXT, descriptorBuffer)},
        .needs = FEATURE(VULKAN_1_3) | FEATURE(BUFFER_ADDRESS), .alters_driver = true},
    [FEATURE_DESCRIPTOR_HEAP] = {"VK_EXT_descriptor_heap", "descriptors=heap", "VK_EXT_descriptor_heap",
        WITH_DESCRIPTOR_HEAPS(IN(DESCRIPTOR_HEAP_FEATURES_EXT), {BIT(DescriptorHeapFeaturesEXT, descriptorHeap)}),
        .needs = FEATURE(MAINTENANCE_5) | FEATURE(BUFFER_ADDRESS), .alters_driver = true},
    [FEATURE_DYNAMIC_DEPTH] = {"VK_EXT_extended_dynamic_state", NULL, "VK_EXT_extended_dynamic_state", VK_API_VERSION_1_3,
        IN(EXTENDED_DYNAMIC_STATE_FEATURES_EXT), {BIT(ExtendedDynamicStateFeaturesEXT, extendedDynamicState)},
        .core_has_no_bits = true},
    [FEATURE_DYNAMIC_BLEND] = {"VK_EXT_extended_dynamic_state3 for blending", "dynamic_state=on",
        "VK_EXT_extended_dynamic_state3", IN(EXTENDED_DYNAMIC_STATE_3_FEATURES_EXT),
        {BIT(ExtendedDynamicState3FeaturesEXT, extendedDynamicState3ColorBlendEnable),
         BIT(ExtendedDynamicState3FeaturesEXT, extendedDynamicState3ColorBlendEquation),
         BIT(ExtendedDynamicState3FeaturesEXT, extendedDynamicState3ColorWriteMask)},
        .needs = FEATURE(DYNAMIC_DEPTH), .alters_driver = true},
    [FEATURE_DYNAMIC_VERTEX_INPUT] = {"VK_EXT_vertex_input_dynamic_state", NULL, "VK_EXT_vertex_input_dynamic_state",
        IN(VERTEX_INPUT_DYNAMIC_STATE_FEATURES_EXT), {BIT(VertexInputDynamicStateFeaturesEXT, vertexInputDynamicState)},
        .alters_driver = true},
    [FEATURE_SYNCHRONIZATION_2] = {"VK_KHR_synchronization2", NULL, "VK_KHR_synchronization2", VK_API_VERSION_1_3,
        IN(SYNCHRONIZATION_2_FEATURES), {BIT(Synchronization2Features, synchronization2)}},
    [FEATURE_PIPELINE_LIBRARY] = {"VK_KHR_pipeline_library", .extension = "VK_KHR_pipeline_library"},
    [FEATURE_GRAPHICS_LIBRARIES] = {"VK_EXT_graphics_pipeline_library", "programs=libraries",
        "VK_EXT_graphics_pipeline_library", IN(GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT),
        {BIT(GraphicsPipelineLibraryFeaturesEXT, graphicsPipelineLibrary)},
        .needs = FEATURE(PIPELINE_LIBRARY), .alters_driver = true},
    [FEATURE_SHADER_OBJECTS] = {"VK_EXT_shader_object", "programs=objects", "VK_EXT_shader_object",
        WITH_SHADER_OBJECTS(IN(SHADER_OBJECT_FEATURES_EXT), {BIT(ShaderObjectFeaturesEXT, shaderObject)}),
        .needs = FEATURE(DYNAMIC_RENDERING), .alters_driver = true},
    [FEATURE_MESH_SHADERS] = {"VK_EXT_mesh_shader", "vertex_path=mesh", "VK_EXT_mesh_shader",
        IN(MESH_SHADER_FEATURES_EXT),
        // Generated commands demand the second, even where there is no task shader.
        {BIT(MeshShaderFeaturesEXT, meshShader), BIT(MeshShaderFeaturesEXT, taskShader)},
        .needs = FEATURE(VULKAN_1_2) | FEATURE(BUFFER_ADDRESS) | FEATURE(DRAW_PARAMETERS), .alters_driver = true},
    [FEATURE_GENERATED_COMMANDS] = {"VK_EXT_device_generated_commands", "method=generated",
        "VK_EXT_device_generated_commands",
        WITH_GENERATED_COMMANDS(IN(DEVICE_GENERATED_COMMANDS_FEATURES_EXT),
                                {BIT(DeviceGeneratedCommandsFeaturesEXT, deviceGeneratedCommands)}),
        .needs = FEATURE(MAINTENANCE_5) | FEATURE(BUFFER_ADDRESS), .alters_driver = true},
    [FEATURE_FP16] = {"shaderFloat16", "precision=fp16,mixed", "VK_KHR_shader_float16_int8", VK_API_VERSION_1_2,
        IN(SHADER_FLOAT16_INT8_FEATURES), {BIT(ShaderFloat16Int8Features, shaderFloat16)}},
    [FEATURE_TESSELLATION] = {"tessellationShader", "tessellation", CORE(tessellationShader)},
    [FEATURE_BC] = {"textureCompressionBC", "texture_format=bc1", CORE(textureCompressionBC)},
    [FEATURE_ETC2] = {"textureCompressionETC2", "texture_format=etc2", CORE(textureCompressionETC2)},
    [FEATURE_ASTC] = {"textureCompressionASTC_LDR", "texture_format=astc", CORE(textureCompressionASTC_LDR)},
    [FEATURE_STATISTICS] = {"pipelineStatisticsQuery", "overdraw and the count of primitives",
        CORE(pipelineStatisticsQuery)},
    [FEATURE_FRAGMENT_ATOMICS] = {"fragmentStoresAndAtomics", "view=order", CORE(fragmentStoresAndAtomics)},
    [FEATURE_TIMESTAMPS] = {"timestamps on the graphics queue", .use = "GPU time"},
    [FEATURE_SWAPCHAIN] = {"VK_KHR_swapchain", .extension = "VK_KHR_swapchain"},
    [FEATURE_PORTABILITY_SUBSET] = {"VK_KHR_portability_subset", .extension = "VK_KHR_portability_subset"},
};
// clang-format on

static bool is_core(const FeatureRow *row, uint32_t api_version) {
    return row->core_version && api_version >= row->core_version;
}

static bool needs_bits(const FeatureRow *row, uint32_t api_version) {
    return *row->bits && !(row->core_has_no_bits && is_core(row, api_version));
}

// A layer crashes on the calls that it does not know, since it replaces the driver's handles by its own.
static bool validation_knows(const FeatureRow *row, uint32_t validation_release) {
    return !validation_release || (int)validation_release >= row->release;
}

static bool is_listed(const FeatureSource *source, const FeatureRow *row) {
    if (is_core(row, source->api_version))
        return true;
    return row->extension ? vulkan_has_extension(source->extensions, source->extension_count, row->extension)
                          : !row->core_version;
}

static VkBool32 *bit_at(FeatureStructure *structure, size_t offset) {
    return (VkBool32 *)((char *)structure + offset);
}

static bool has_bits(VkPhysicalDevice device, const FeatureRow *row) {
    FeatureStructure own = {.sType = row->structure},
                     head = {STYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &own};
    vkGetPhysicalDeviceFeatures2(device, own.sType == head.sType ? &own : &head);
    for (size_t i = 0; i < MOST_BITS && row->bits[i]; i++)
        if (!*bit_at(&own, row->bits[i]))
            return false;
    return true;
}

FeatureSet features_query(const FeatureSource *source) {
    FeatureSet offered = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureRow *row = &rows[feature];
        if (HEADERS_FROM(row->release) && validation_knows(row, source->validation_release) &&
            !(row->needs & ~offered) && is_listed(source, row) &&
            (!needs_bits(row, source->api_version) || has_bits(source->handle, row)))
            offered |= FEATURE_BIT(feature);
    }
    return source->has_timestamps ? offered : offered & ~FEATURE(TIMESTAMPS);
}

// A chain may hold each type only once.
static FeatureStructure *structure_of(FeatureRequest *request, VkStructureType type) {
    FeatureStructure *found = request->structures, *end = found + request->structure_count;
    while (found < end && found->sType != type)
        found++;
    if (found == end) {
        request->structure_count++;
        found->sType = type;
        found[-1].pNext = found;
    }
    return found;
}

void features_request(FeatureSet wanted, uint32_t api_version, FeatureRequest *request) {
    *request = (FeatureRequest){.structures = {{STYPE(PHYSICAL_DEVICE_FEATURES_2)}}, .structure_count = 1};
    for (Feature feature = FEATURE_COUNT; feature-- > 0;) {
        const FeatureRow *row = &rows[feature];
        if (!(wanted & FEATURE_BIT(feature)))
            continue;
        wanted |= row->needs;
        request->features |= FEATURE_BIT(feature);
        if (row->extension && !is_core(row, api_version))
            request->extensions[request->extension_count++] = row->extension;
        for (size_t i = 0; needs_bits(row, api_version) && i < MOST_BITS && row->bits[i]; i++)
            *bit_at(structure_of(request, row->structure), row->bits[i]) = VK_TRUE;
    }
}

void features_load_promoted(VkDevice device) {
#define FROM_CORE(name, suffix)                                                                              \
    (name##suffix = name##suffix ? name##suffix : (PFN_##name##suffix)vkGetDeviceProcAddr(device, #name))
    FROM_CORE(vkGetBufferDeviceAddress, KHR);
    FROM_CORE(vkCmdBeginRendering, KHR);
    FROM_CORE(vkCmdEndRendering, KHR);
    FROM_CORE(vkCmdSetDepthTestEnable, EXT);
    FROM_CORE(vkCmdSetDepthWriteEnable, EXT);
    FROM_CORE(vkCmdSetDepthCompareOp, EXT);
    FROM_CORE(vkCmdSetCullMode, EXT);
    FROM_CORE(vkCmdSetFrontFace, EXT);
    FROM_CORE(vkCmdSetPrimitiveTopology, EXT);
    FROM_CORE(vkCmdBindVertexBuffers2, EXT);
    FROM_CORE(vkCmdPipelineBarrier2, KHR);
    FROM_CORE(vkCmdSetEvent2, KHR);
    FROM_CORE(vkCmdWaitEvents2, KHR);
    FROM_CORE(vkCmdWriteTimestamp2, KHR);
    FROM_CORE(vkQueueSubmit2, KHR);
}

FeatureSet features_that_alter_drivers(void) {
    FeatureSet set = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (rows[feature].alters_driver || rows[feature].needs & set)
            set |= FEATURE_BIT(feature);
    return set;
}

bool features_suffice(FeatureSet offered, FeatureSet needed, uint32_t validation_release, Error *reason) {
    if (!(needed & ~offered))
        return true;
    const FeatureRow *row = &rows[__builtin_ctzll(needed & ~offered)];
    if (!HEADERS_FROM(row->release))
        return error_set(reason,
                         "this dcbench was built with Vulkan headers that lack %s; see docs/install.md",
                         row->name);
    if (!validation_knows(row, validation_release))
        return error_set(reason, "the validation layer lacks %s; use a newer one, or run without it",
                         row->name);
    return error_set(reason, "the device lacks %s", row->name);
}

void features_list_lacking(FeatureSet offered, uint32_t validation_release, char *text, size_t size) {
    *text = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureRow *row = &rows[feature];
        size_t used = strlen(text);
        if (row->use && !(offered & FEATURE_BIT(feature)))
            snprintf(text + used, size - used, "%s: %s%s\n", row->use, row->name,
                     !HEADERS_FROM(row->release)                  ? " in the Vulkan headers of this build"
                     : !validation_knows(row, validation_release) ? " in the validation layer"
                                                                  : "");
    }
}
