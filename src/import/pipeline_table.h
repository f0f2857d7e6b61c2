// The graphics pipelines of a capture, reduced to what a listed draw can say of them.
#pragma once

#include "import/call.h"

// Bits of what either a pipeline or a vkCmdSet call may decide.
typedef uint16_t RenderState;

enum {
    STATE_DEPTH_ENABLED = 1,
    STATE_DEPTH_WRITES = 2,
    STATE_DEPTH_ALWAYS = 4, // The comparison cannot fail.
    STATE_BLENDS = 8,
    STATE_ADDS = 16,
    STATE_SAMPLES_SHIFT = 5,
    STATE_SAMPLES = 7 << STATE_SAMPLES_SHIFT, // Their logarithm.
    STATE_TOPOLOGY_SHIFT = 8,
    STATE_TOPOLOGY = 15 << STATE_TOPOLOGY_SHIFT,
    STATE_ALL = UINT16_MAX,
};

enum { LIMIT_BOUND_SETS = 32 };

typedef struct {
    uint64_t identity; // Differs between two pipelines, even if they had one handle.
    uint64_t shaders;  // The same for pipelines that are known to have the same shaders.
    RenderState state, dynamic;
    uint32_t material_sets; // A bit for each set number that it reads and that is more than per-object data.
    bool is_objects;        // Shader objects, and no pipeline.
    bool described;         // Its creation is in the capture.
} CapturedPipeline;

// A zeroed one is empty. The members are hash maps (base/containers.h).
typedef struct {
    struct {
        Handle key;
        CapturedPipeline value;
    } * pipelines;
    struct {
        Handle key;
        uint32_t value; // Of a set layout: whether it is a material's. Of a pipeline layout: `material_sets`.
    } * set_layouts, *layouts;
    uint64_t created;
} PipelineTable;

// Each takes the arguments of the Vulkan call.
void pipeline_table_create_set_layout(PipelineTable *table, const cJSON *args);
void pipeline_table_create_layout(PipelineTable *table, const cJSON *args);
void pipeline_table_create(PipelineTable *table, const cJSON *args);
void pipeline_table_destroy(PipelineTable *table, const cJSON *args);
void pipeline_table_finish(PipelineTable *table);

// An undescribed one is opaque, and tests and writes depth.
CapturedPipeline pipeline_table_find(PipelineTable *table, Handle handle);

// Each reads its own bits from a structure or from a call's arguments, which name their members alike.
RenderState state_read_depth(const cJSON *owner);
RenderState state_read_samples(const cJSON *owner);
RenderState state_read_topology(const cJSON *owner, const char *key);
// From the first of a list of attachments or equations, and those after it.
RenderState state_read_blend(const cJSON *attachment);

// The triangles that so many vertices make. Each point, line or patch of three counts as one.
uint32_t state_primitives(RenderState state, uint32_t vertices);
bool state_draws_triangles(RenderState state);
