#include "import/pipeline_table.h"

#include "base/containers.h"
#include "base/text.h"

#include <string.h>

// The first primitive takes `first` vertices, and each further one `step`. The first row is the default.
static const struct {
    const char *name;
    uint32_t first, step;
    bool triangles;
} topologies[] = {
    {"VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST", 3, 3, true},
    {"VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP", 3, 1, true},
    {"VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN", 3, 1, true},
    {"VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY", 6, 6, true},
    {"VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY", 6, 2, true},
    {"VK_PRIMITIVE_TOPOLOGY_POINT_LIST", 1, 1, false},
    {"VK_PRIMITIVE_TOPOLOGY_LINE_LIST", 2, 2, false},
    {"VK_PRIMITIVE_TOPOLOGY_LINE_STRIP", 2, 1, false},
    {"VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY", 4, 4, false},
    {"VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY", 4, 1, false},
    {"VK_PRIMITIVE_TOPOLOGY_PATCH_LIST", 1, 3, false},
};

// Without the _EXT that some of them have in some versions.
static const struct {
    const char *name;
    RenderState bits;
} dynamic_states[] = {
    {"VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE", STATE_DEPTH_ENABLED},
    {"VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE", STATE_DEPTH_WRITES},
    {"VK_DYNAMIC_STATE_DEPTH_COMPARE_OP", STATE_DEPTH_ALWAYS},
    {"VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE", STATE_BLENDS},
    {"VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION", STATE_ADDS},
    {"VK_DYNAMIC_STATE_RASTERIZATION_SAMPLES", STATE_SAMPLES},
    {"VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY", STATE_TOPOLOGY},
};

RenderState state_read_depth(const cJSON *owner) {
    return (call_number(owner, "depthTestEnable") ? STATE_DEPTH_ENABLED : 0) |
           (call_number(owner, "depthWriteEnable") ? STATE_DEPTH_WRITES : 0) |
           (call_is(owner, "depthCompareOp", "VK_COMPARE_OP_ALWAYS") ? STATE_DEPTH_ALWAYS : 0);
}

RenderState state_read_samples(const cJSON *owner) {
    static const char start[] = "VK_SAMPLE_COUNT_";
    const char *name = call_text(owner, "rasterizationSamples");
    uint64_t samples = text_starts_with(name, start) ? strtoull(name + strlen(start), NULL, 10)
                                                     : call_number(owner, "rasterizationSamples");
    return samples ? (RenderState)(__builtin_ctzll(samples) << STATE_SAMPLES_SHIFT & STATE_SAMPLES) : 0;
}

RenderState state_read_topology(const cJSON *owner, const char *key) {
    for (size_t i = 0; i < COUNT_OF(topologies); i++)
        if (call_is(owner, key, topologies[i].name))
            return (RenderState)(i << STATE_TOPOLOGY_SHIFT);
    return 0;
}

RenderState state_read_blend(const cJSON *attachment) {
    const cJSON *blending = attachment;
    while (blending && !call_number(blending, "blendEnable") && !call_value(blending))
        blending = blending->next;
    bool adds = call_is(blending ? blending : attachment, "dstColorBlendFactor", "VK_BLEND_FACTOR_ONE");
    return (blending ? STATE_BLENDS : 0) | (adds ? STATE_ADDS : 0);
}

// Parts of a linked pipeline that disagree could join their bits into a number past the table.
static size_t topology_of(RenderState state) {
    return MIN((size_t)(state & STATE_TOPOLOGY) >> STATE_TOPOLOGY_SHIFT, COUNT_OF(topologies) - 1);
}

uint32_t state_primitives(RenderState state, uint32_t vertices) {
    uint32_t first = topologies[topology_of(state)].first, step = topologies[topology_of(state)].step;
    return vertices < first ? 0 : 1 + (vertices - first) / step;
}

bool state_draws_triangles(RenderState state) {
    return topologies[topology_of(state)].triangles;
}

void pipeline_table_create_set_layout(PipelineTable *table, const cJSON *args) {
    // A set of nothing but dynamic buffers is a ring, of which each thread may have its own.
    bool material = false;
    for (const cJSON *binding = call_items(call_member(args, "pCreateInfo"), "pBindings"); binding;
         binding = binding->next)
        material |= !strstr(call_text(binding, "descriptorType"), "_BUFFER_DYNAMIC");
    Handle handle = call_number(args, "pSetLayout");
    hmput(table->set_layouts, handle, material);
}

void pipeline_table_create_layout(PipelineTable *table, const cJSON *args) {
    uint32_t material_sets = 0;
    const cJSON *set = call_items(call_member(args, "pCreateInfo"), "pSetLayouts");
    for (uint32_t number = 0; set && number < LIMIT_BOUND_SETS; set = set->next, number++) {
        Handle handle = call_value(set);
        ptrdiff_t known = hmgeti(table->set_layouts, handle);
        material_sets |= (known < 0 ? handle != 0 : table->set_layouts[known].value) << number;
    }
    Handle handle = call_number(args, "pPipelineLayout");
    hmput(table->layouts, handle, material_sets);
}

static RenderState read_dynamic(const cJSON *info) {
    RenderState dynamic = 0;
    for (const cJSON *item = call_items(call_member(info, "pDynamicState"), "pDynamicStates"); item;
         item = item->next)
        for (size_t i = 0; cJSON_IsString(item) && i < COUNT_OF(dynamic_states); i++)
            if (text_starts_with(item->valuestring, dynamic_states[i].name))
                dynamic |= dynamic_states[i].bits;
    return dynamic;
}

// Code and specialisation data may be shown as an address, which does not tell two of them apart.
static uint64_t read_shaders(const cJSON *info, uint64_t identity) {
    uint64_t digest = 0;
    for (const cJSON *stage = call_items(info, "pStages"); stage; stage = stage->next) {
        const cJSON *constants = call_member(stage, "pSpecializationInfo");
        bool hidden = !call_number(stage, "module") ||
                      (call_number(constants, "dataSize") && !call_items(constants, "pData"));
        digest = hidden ? digest_add(digest, identity) : call_digest(stage, NULL, digest);
    }
    return digest;
}

static void link_libraries(PipelineTable *table, const cJSON *info, CapturedPipeline *pipeline) {
    for (const cJSON *next = call_member(info, "pNext"); next; next = call_member(next, "pNext"))
        for (const cJSON *item = call_items(next, "pLibraries"); item; item = item->next) {
            CapturedPipeline library = pipeline_table_find(table, call_value(item));
            pipeline->shaders += library.shaders;
            pipeline->state |= library.state & ~library.dynamic;
            pipeline->dynamic |= library.dynamic;
            pipeline->material_sets |= library.material_sets;
            pipeline->described &= library.described;
        }
}

void pipeline_table_create(PipelineTable *table, const cJSON *args) {
    const cJSON *info = call_items(args, "pCreateInfos"), *made = call_items(args, "pPipelines");
    for (; info && made; info = info->next, made = made->next) {
        Handle layout = call_number(info, "layout"), handle = call_value(made);
        ptrdiff_t known = hmgeti(table->layouts, layout);
        // A library, or what links some, may leave the layout to another part.
        bool partial = call_member(call_member(info, "pNext"), "sType");
        uint64_t identity = digest_add(handle, ++table->created);
        CapturedPipeline pipeline = {
            .identity = identity,
            .shaders = read_shaders(info, identity),
            .state = state_read_depth(call_member(info, "pDepthStencilState")) |
                     state_read_blend(call_items(call_member(info, "pColorBlendState"), "pAttachments")) |
                     state_read_samples(call_member(info, "pMultisampleState")) |
                     state_read_topology(call_member(info, "pInputAssemblyState"), "topology"),
            .dynamic = read_dynamic(info),
            .material_sets = known >= 0           ? table->layouts[known].value
                             : layout || !partial ? UINT32_MAX
                                                  : 0,
            .described = true,
        };
        link_libraries(table, info, &pipeline);
        hmput(table->pipelines, handle, pipeline);
    }
}

void pipeline_table_destroy(PipelineTable *table, const cJSON *args) {
    Handle handle = call_number(args, "pipeline");
    (void)hmdel(table->pipelines, handle);
}

void pipeline_table_finish(PipelineTable *table) {
    hmfree(table->pipelines);
    hmfree(table->set_layouts);
    hmfree(table->layouts);
}

CapturedPipeline pipeline_table_find(PipelineTable *table, Handle handle) {
    ptrdiff_t known = hmgeti(table->pipelines, handle);
    if (known >= 0)
        return table->pipelines[known].value;
    return (CapturedPipeline){.identity = handle,
                              .shaders = handle,
                              .state = STATE_DEPTH_ENABLED | STATE_DEPTH_WRITES,
                              .material_sets = UINT32_MAX};
}
