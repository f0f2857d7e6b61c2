#include "gpu/features.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BITS = 3 };

typedef struct {
    const char *name;      // As a skip shows it.
    const char *use;       // What `devices` says cannot run without it. NULL if only other rows need it.
    const char *extension; // Not needed from `core_version` on, if that is given.
    uint32_t core_version;
    VkStructureType structure;
    size_t bits[MOST_BITS]; // Offsets in that structure; the unused ones are zero.
    FeatureSet needs;
    bool alters_driver;
    bool lacks_headers; // The Vulkan headers of this build are too old for it.
} FeatureRow;

#define IN(TYPE) .structure = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##TYPE
#define BIT(Type, member) offsetof(VkPhysicalDevice##Type, member)
#define CORE(member) IN(FEATURES_2), .bits = {BIT(Features2, features.member)}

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
    [FEATURE_INDIRECT_COUNT] = {"VK_KHR_draw_indirect_count", "method=gpu", "VK_KHR_draw_indirect_count"},
    [FEATURE_IMAGE_ARRAY_INDEXING] = {"shaderSampledImageArrayDynamicIndexing",
        CORE(shaderSampledImageArrayDynamicIndexing)},
    // With it, RADV 22 no longer tracks the memory behind each descriptor set that is bound.
    [FEATURE_BINDLESS] = {"VK_EXT_descriptor_indexing with shaderSampledImageArrayDynamicIndexing", "bindless",
        "VK_EXT_descriptor_indexing", VK_API_VERSION_1_2, IN(DESCRIPTOR_INDEXING_FEATURES),
        {BIT(DescriptorIndexingFeatures, runtimeDescriptorArray),
         BIT(DescriptorIndexingFeatures, shaderSampledImageArrayNonUniformIndexing)},
        .needs = FEATURE(IMAGE_ARRAY_INDEXING), .alters_driver = true},
    [FEATURE_FP16] = {"shaderFloat16", "precision=fp16,mixed", "VK_KHR_shader_float16_int8", VK_API_VERSION_1_2,
        IN(SHADER_FLOAT16_INT8_FEATURES), {BIT(ShaderFloat16Int8Features, shaderFloat16)}},
    [FEATURE_TESSELLATION] = {"tessellationShader", "tessellation", CORE(tessellationShader)},
    [FEATURE_BC] = {"textureCompressionBC", "texture_format=bc1", CORE(textureCompressionBC)},
    [FEATURE_ETC2] = {"textureCompressionETC2", "texture_format=etc2", CORE(textureCompressionETC2)},
    [FEATURE_ASTC] = {"textureCompressionASTC_LDR", "texture_format=astc", CORE(textureCompressionASTC_LDR)},
    [FEATURE_STATISTICS] = {"pipelineStatisticsQuery", "overdraw and the count of primitives",
        CORE(pipelineStatisticsQuery)},
    [FEATURE_FRAGMENT_ATOMICS] = {"fragmentStoresAndAtomics", "view=order", CORE(fragmentStoresAndAtomics)},
    [FEATURE_TIMESTAMPS] = {"timestamps on the graphics queue", "GPU time"},
    [FEATURE_SWAPCHAIN] = {"VK_KHR_swapchain", .extension = "VK_KHR_swapchain"},
    [FEATURE_PORTABILITY_SUBSET] = {"VK_KHR_portability_subset", .extension = "VK_KHR_portability_subset"},
};
// clang-format on

static bool needs_extension(const FeatureRow *row, uint32_t api_version) {
    return row->extension && !(row->core_version && api_version >= row->core_version);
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
        if (!row->lacks_headers && !(row->needs & ~offered) &&
            (!needs_extension(row, source->api_version) ||
             vulkan_has_extension(source->extensions, source->extension_count, row->extension)) &&
            (!*row->bits || has_bits(source->handle, row)))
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
        if (needs_extension(row, api_version))
            request->extensions[request->extension_count++] = row->extension;
        for (size_t i = 0; i < MOST_BITS && row->bits[i]; i++)
            *bit_at(structure_of(request, row->structure), row->bits[i]) = VK_TRUE;
    }
}

FeatureSet features_that_alter_drivers(void) {
    FeatureSet set = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (rows[feature].alters_driver || rows[feature].needs & set)
            set |= FEATURE_BIT(feature);
    return set;
}

bool features_suffice(FeatureSet offered, FeatureSet needed, Error *reason) {
    if (!(needed & ~offered))
        return true;
    const FeatureRow *row = &rows[__builtin_ctzll(needed & ~offered)];
    return error_set(reason,
                     row->lacks_headers
                         ? "this dcbench was built with Vulkan headers that lack %s; see docs/install.md"
                         : "the device lacks %s",
                     row->name);
}

void features_list_lacking(FeatureSet offered, char *text, size_t size) {
    *text = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureRow *row = &rows[feature];
        size_t used = strlen(text);
        if (row->use && !(offered & FEATURE_BIT(feature)))
            snprintf(text + used, size - used, "%s: %s%s\n", row->use, row->name,
                     row->lacks_headers ? " in the Vulkan headers of this build" : "");
    }
}
