// Blend and depth state are set by commands, each only when its value changes. Surfaces that differ only in
// their depth state then share a program. The blend mode is also a constant in the fragment shader, so it
// still has its own.
#pragma once

#include "base/containers.h"
#include "render/technique.h"

typedef struct {
    VkBool32 depth_test, depth_write;
    VkCompareOp compare;
    uint32_t attachments;
    VkBool32 blends[MOST_COLOR_ATTACHMENTS];
    VkColorBlendEquationEXT equations[MOST_COLOR_ATTACHMENTS];
    VkColorComponentFlags masks[MOST_COLOR_ATTACHMENTS];
} DynamicValues;

// Shader objects bring these commands with them.
static FeatureSet dynamic_features(const Options *options) {
    return options_have(options, TRAIT_NO_PIPELINES) ? 0 : FEATURE(DYNAMIC_BLEND);
}

static DynamicValues dynamic_values(const RenderContext *context, uint32_t program) {
    PipelineState state;
    PipelineRequest request = {.key = context_program_key(context, program)};
    pipeline_describe(&request, &state);
    DynamicValues values = {state.depth.depthTestEnable, state.depth.depthWriteEnable,
                            state.depth.depthCompareOp, .attachments = state.blend.attachmentCount};
    for (uint32_t i = 0; i < values.attachments; i++) {
        const VkPipelineColorBlendAttachmentState *blend = &state.attachments[i];
        values.blends[i] = blend->blendEnable;
        values.equations[i] = (VkColorBlendEquationEXT){
            blend->srcColorBlendFactor, blend->dstColorBlendFactor, blend->colorBlendOp,
            blend->srcAlphaBlendFactor, blend->dstAlphaBlendFactor, blend->alphaBlendOp};
        values.masks[i] = blend->colorWriteMask;
    }
    return values;
}

// Gives a pointer for each program. Equal values have equal pointers, so the usual case costs one comparison.
static void *dynamic_create(RenderContext *context) {
    uint32_t count = queue_program_count(context->queue);
    const DynamicValues **table = scope_alloc(context->scope, count, sizeof *table);
    struct {
        DynamicValues key;
        DynamicValues *value;
    } *distinct = NULL;
    for (uint32_t i = 0; i < count; i++) {
        DynamicValues values = dynamic_values(context, i), *stored = hmget(distinct, values);
        if (!stored) {
            *(stored = scope_alloc(context->scope, 1, sizeof values)) = values;
            hmput(distinct, values, stored);
        }
        table[i] = stored;
    }
    hmfree(distinct);
    return table;
}

static void dynamic_adapt_pipeline(const void *state UNUSED, PipelineRequest *request) {
    static const VkDynamicState states[] = {
        VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,        VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,         VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT,
        VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT};
    static const VkPipelineDynamicStateCreateInfo info = {STYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                          .dynamicStateCount = COUNT_OF(states),
                                                          .pDynamicStates = states};
    static const VkPipelineDynamicStateCreateInfo without_color = {
        STYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO), .dynamicStateCount = 3, .pDynamicStates = states};
    PipelineKey *key = &request->key;
    if (!pipeline_draws_objects(key))
        return;
    request->dynamic = key->surface.is_shadow ? &without_color : &info;
    key->choices |= CHOICE_DYNAMIC_STATE;
    key->surface.depth_test = key->surface.depth_write = false;
    if (key->kind == PIPELINE_DEPTH_EQUAL)
        key->kind = PIPELINE_SURFACE;
}

// Makes the call and counts it.
#define SET_STATE(recorder, Name, ...)                                                                       \
    (vkCmdSet##Name##EXT((recorder)->commands, __VA_ARGS__), (recorder)->counts[COUNT_DYNAMIC_STATE_CALLS]++)

__attribute__((noinline)) static void dynamic_change(Recorder *recorder, const DynamicValues *next) {
    const DynamicValues *last = recorder->bound_state;
#define DIFFERS(member) (!last || memcmp(&last->member, &next->member, sizeof next->member) != 0)
    if (DIFFERS(depth_test))
        SET_STATE(recorder, DepthTestEnable, next->depth_test);
    if (DIFFERS(depth_write))
        SET_STATE(recorder, DepthWriteEnable, next->depth_write);
    if (DIFFERS(compare))
        SET_STATE(recorder, DepthCompareOp, next->compare);
    if (next->attachments && DIFFERS(blends))
        SET_STATE(recorder, ColorBlendEnable, 0, next->attachments, next->blends);
    if (next->attachments && DIFFERS(equations))
        SET_STATE(recorder, ColorBlendEquation, 0, next->attachments, next->equations);
    if (next->attachments && DIFFERS(masks))
        SET_STATE(recorder, ColorWriteMask, 0, next->attachments, next->masks);
    recorder->bound_state = next;
}

static inline void dynamic_set(const Loop *loop, StateKey key) {
    const DynamicValues *const *table = loop->states[AXIS_STATE];
    if (table[key_pipeline(key)] != loop->recorder->bound_state)
        dynamic_change(loop->recorder, table[key_pipeline(key)]);
}

static const StateTechnique state_dynamic = {
    {.more_features = dynamic_features, .create = dynamic_create, .adapt_pipeline = dynamic_adapt_pipeline},
    .set = dynamic_set,
};
