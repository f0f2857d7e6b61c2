// Changes of state, each followed by a draw.
#include "calls/call.h"

// What the second pipeline has that the first has not.
typedef enum { OTHER_SHADER, OTHER_ATTRIBUTES, OTHER_BLEND, OTHER_DEPTH } Difference;

static ProgramKey other_key(const Call *call) {
    ProgramKey key = call->program;
    key.shader = call->variant == OTHER_SHADER;
    key.packs_attributes = call->variant == OTHER_ATTRIBUTES;
    key.blends = call->variant == OTHER_BLEND;
    key.ignores_depth = call->variant == OTHER_DEPTH;
    return key;
}

static void create_pipelines(Caller *caller) {
    call_create_program(caller);
    caller->programs[1] = program_obtain(caller->fixtures, other_key(caller->call));
}

REPEAT_AND_DRAW(pipeline,
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, caller->programs[side].pipeline))
REPEAT_AND_DRAW(same_pipeline,
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, caller->programs[0].pipeline))

#if HAS_SHADER_OBJECTS
typedef struct {
    ProgramInfo info;
    VkShaderEXT shaders[3]; // The vertex shader, and a fragment shader for each side.
} ShaderObjects;

static const VkShaderStageFlagBits STAGES[] = {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};

static void create_objects(Caller *caller) {
    ShaderObjects *objects = caller->own = scope_alloc(caller->scope, 1, sizeof *objects);
    for (uint32_t i = 0; i < COUNT_OF(objects->shaders); i++) {
        program_describe(caller->fixtures, &(ProgramKey){.shader = i}, VK_NULL_HANDLE, &objects->info);
        VkShaderCreateInfoEXT info = program_shader_info(&objects->info, i > 0);
        VK_CHECK(vkCreateShadersEXT(caller->device, 1, &info, NULL, &objects->shaders[i]));
        scope_own(caller->scope, VK_OBJECT_TYPE_SHADER_EXT, &objects->shaders[i]);
    }
}

static void start_objects(const Caller *caller) {
    const ShaderObjects *objects = caller->own;
    VkCommandBuffer commands = caller->commands;
    vkCmdBindShadersEXT(commands, COUNT_OF(STAGES), STAGES, objects->shaders);
    // Every stage that the device has enabled must be bound, if only to nothing.
    if (caller->scope->device->features & FEATURE(TESSELLATION))
        vkCmdBindShadersEXT(commands, 2,
                            (VkShaderStageFlagBits[]){VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                                                      VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
                            NULL);
    pipeline_set_fixed_state(commands, &objects->info.info);
    vkCmdSetPrimitiveTopologyEXT(commands, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    vkCmdSetDepthTestEnableEXT(commands, VK_TRUE);
    vkCmdSetDepthWriteEnableEXT(commands, VK_TRUE);
    vkCmdSetDepthCompareOpEXT(commands, objects->info.depth.depthCompareOp);
    vkCmdSetColorBlendEnableEXT(commands, 0, 1, &(VkBool32){VK_FALSE});
    vkCmdSetColorWriteMaskEXT(commands, 0, 1, &(VkColorComponentFlags){ALL_COLORS});
    call_bind_geometry(caller);
}

REPEAT_AND_DRAW(fragment_object,
                vkCmdBindShadersEXT(commands, 1, &STAGES[1],
                                    &((const ShaderObjects *)caller->own)->shaders[1 + side]))
#define OBJECTS(name, loop)                                                                                  \
    DRAWS("state/" name, "vkCmdBindShadersEXT", loop), .create = create_objects, .start = start_objects,     \
                                                       .program.renders_dynamically = true,                  \
                                                       .features = FEATURE(SHADER_OBJECTS)
#else
#define OBJECTS(name, loop)                                                                                  \
    DRAWS("state/" name, "vkCmdBindShadersEXT", NULL), .features = FEATURE(SHADER_OBJECTS)
#endif

#define FIXTURES caller->fixtures
REPEAT_AND_DRAW(index_buffer, vkCmdBindIndexBuffer(commands, FIXTURES->buffers[side].handle, INDICES_AT,
                                                   VK_INDEX_TYPE_UINT32))
REPEAT_AND_DRAW(index_offset, vkCmdBindIndexBuffer(commands, FIXTURES->buffers[0].handle,
                                                   INDICES_AT + side * RANGE_BYTES, VK_INDEX_TYPE_UINT32))
REPEAT_AND_DRAW(vertex_buffers,
                vkCmdBindVertexBuffers(commands, 0, caller->call->count, FIXTURES->vertex_buffers[side],
                                       FIXTURES->vertex_offsets))

static const VkDeviceSize STRIDES[] = {VERTEX_STRIDE, VERTEX_STRIDE / 2};
REPEAT_AND_DRAW(vertex_stride, vkCmdBindVertexBuffers2EXT(commands, 0, 1, FIXTURES->vertex_buffers[side],
                                                          FIXTURES->vertex_offsets, NULL, &STRIDES[side]))

static void create_vertex_inputs(Caller *caller) {
    call_create_program(caller);
    VertexInput *inputs = caller->own = scope_alloc(caller->scope, 2, sizeof *inputs);
    for (uint32_t side = 0; side < 2; side++) {
        ProgramKey key = caller->call->program;
        key.packs_attributes = side;
        ProgramInfo info;
        program_describe(caller->fixtures, &key, VK_NULL_HANDLE, &info);
        pipeline_vertex_input(&info.vertex_input, &inputs[side]);
    }
}

REPEAT_AND_DRAW(vertex_input, const VertexInput *input = (const VertexInput *)caller->own + side;
                vkCmdSetVertexInputEXT(commands, input->binding_count, input->bindings,
                                       input->attribute_count, input->attributes))

enum { MOST_PUSH_FLOATS = 32 };
static const float VALUES[2][MOST_PUSH_FLOATS] = {{0.25F}, {0.5F}};
static const VkViewport VIEWPORTS[] = {{0, 0, TARGET_SIDE, TARGET_SIDE, 0, 1},
                                       {0, 0, TARGET_SIDE - 1, TARGET_SIDE, 0, 1}};
static const VkRect2D SCISSORS[] = {{.extent = {TARGET_SIDE, TARGET_SIDE}},
                                    {.extent = {TARGET_SIDE - 1, TARGET_SIDE}}};
static const VkBool32 SWITCHES[] = {VK_FALSE, VK_TRUE};
static const VkColorComponentFlags MASKS[] = {ALL_COLORS, VK_COLOR_COMPONENT_R_BIT};
static const VkColorBlendEquationEXT EQUATIONS[] = {
    {.srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
     .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    {.srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA, .dstColorBlendFactor = VK_BLEND_FACTOR_ONE}};

REPEAT_AND_DRAW(push_constants,
                vkCmdPushConstants(commands, caller->programs[0].layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                                   caller->call->program.push_bytes, VALUES[side]))
REPEAT_AND_DRAW(viewport, vkCmdSetViewport(commands, 0, 1, &VIEWPORTS[side]))
REPEAT_AND_DRAW(scissor, vkCmdSetScissor(commands, 0, 1, &SCISSORS[side]))
REPEAT_AND_DRAW(depth_bias, vkCmdSetDepthBias(commands, *VALUES[side], 0, 0))
REPEAT_AND_DRAW(blend_constants, vkCmdSetBlendConstants(commands, VALUES[side]))
REPEAT_AND_DRAW(stencil_reference, vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, side))
REPEAT_AND_DRAW(cull_mode, vkCmdSetCullModeEXT(commands, side ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_NONE))
REPEAT_AND_DRAW(front_face, vkCmdSetFrontFaceEXT(commands, side ? VK_FRONT_FACE_CLOCKWISE
                                                                : VK_FRONT_FACE_COUNTER_CLOCKWISE))
REPEAT_AND_DRAW(topology, vkCmdSetPrimitiveTopologyEXT(commands, side ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
                                                                      : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
REPEAT_AND_DRAW(depth_test, vkCmdSetDepthTestEnableEXT(commands, side))
REPEAT_AND_DRAW(depth_write, vkCmdSetDepthWriteEnableEXT(commands, side))
REPEAT_AND_DRAW(depth_compare,
                vkCmdSetDepthCompareOpEXT(commands, side ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_LESS_OR_EQUAL))
REPEAT_AND_DRAW(blend_enable, vkCmdSetColorBlendEnableEXT(commands, 0, 1, &SWITCHES[side]))
REPEAT_AND_DRAW(blend_equation, vkCmdSetColorBlendEquationEXT(commands, 0, 1, &EQUATIONS[side]))
REPEAT_AND_DRAW(write_mask, vkCmdSetColorWriteMaskEXT(commands, 0, 1, &MASKS[side]))

#define ROW(name, call, loop)                                                                                \
    DRAWS("state/" name, call, loop), .create = call_create_program, .start = call_bind_program
#define PIPELINE(name, difference)                                                                           \
    DRAWS("state/pipeline-" name, "vkCmdBindPipeline", pipeline),                                            \
        .create = create_pipelines, .start = call_bind_program, .variant = (difference)
#define SETS(STATE) .program.has_dynamic_state = true, .program.dynamic_state = VK_DYNAMIC_STATE_##STATE
#define VERTEX_INPUT(name)                                                                                   \
    DRAWS("state/" name, "vkCmdSetVertexInputEXT", vertex_input),                                            \
        .create = create_vertex_inputs, .start = call_bind_program, SETS(VERTEX_INPUT_EXT),                  \
        .features = FEATURE(DYNAMIC_VERTEX_INPUT)
#define EXTENDED .features = FEATURE(DYNAMIC_DEPTH)
#define BLENDING .features = FEATURE(DYNAMIC_BLEND)

// clang-format off
static const Call calls[] = {
    {PIPELINE("shader", OTHER_SHADER)},
    {PIPELINE("1-attribute", OTHER_ATTRIBUTES)},
    {PIPELINE("16-attributes", OTHER_ATTRIBUTES), .program.has_many_attributes = true},
    {PIPELINE("blend", OTHER_BLEND)},
    {PIPELINE("depth", OTHER_DEPTH)},
    {ROW("pipeline-same", "vkCmdBindPipeline", same_pipeline)},
    {OBJECTS("shader-object", fragment_object)},
    {ROW("index-buffer", "vkCmdBindIndexBuffer", index_buffer)},
    {ROW("index-offset", "vkCmdBindIndexBuffer", index_offset)},
    {ROW("1-vertex-buffer", "vkCmdBindVertexBuffers", vertex_buffers), .count = 1},
    {ROW("16-vertex-buffers", "vkCmdBindVertexBuffers", vertex_buffers), .count = 16,
     .program = {.has_many_attributes = true, .has_many_vertex_buffers = true}},
    {ROW("vertex-stride", "vkCmdBindVertexBuffers2", vertex_stride), SETS(VERTEX_INPUT_BINDING_STRIDE), EXTENDED},
    {VERTEX_INPUT("vertex-input-1-attribute")},
    {VERTEX_INPUT("vertex-input-16-attributes"), .program.has_many_attributes = true},
    {ROW("push-constants-16", "vkCmdPushConstants", push_constants), .program.push_bytes = 16},
    {ROW("push-constants-64", "vkCmdPushConstants", push_constants), .program.push_bytes = 64},
    {ROW("push-constants-128", "vkCmdPushConstants", push_constants), .program.push_bytes = 128},
    {ROW("viewport", "vkCmdSetViewport", viewport), SETS(VIEWPORT)},
    {ROW("scissor", "vkCmdSetScissor", scissor), SETS(SCISSOR)},
    {ROW("depth-bias", "vkCmdSetDepthBias", depth_bias), SETS(DEPTH_BIAS)},
    {ROW("blend-constants", "vkCmdSetBlendConstants", blend_constants), SETS(BLEND_CONSTANTS)},
    {ROW("stencil-reference", "vkCmdSetStencilReference", stencil_reference), SETS(STENCIL_REFERENCE)},
    {ROW("cull-mode", "vkCmdSetCullMode", cull_mode), SETS(CULL_MODE), EXTENDED},
    {ROW("front-face", "vkCmdSetFrontFace", front_face), SETS(FRONT_FACE), EXTENDED},
    {ROW("topology", "vkCmdSetPrimitiveTopology", topology), SETS(PRIMITIVE_TOPOLOGY), EXTENDED},
    {ROW("depth-test", "vkCmdSetDepthTestEnable", depth_test), SETS(DEPTH_TEST_ENABLE), EXTENDED},
    {ROW("depth-write", "vkCmdSetDepthWriteEnable", depth_write), SETS(DEPTH_WRITE_ENABLE), EXTENDED},
    {ROW("depth-compare", "vkCmdSetDepthCompareOp", depth_compare), SETS(DEPTH_COMPARE_OP), EXTENDED},
    {ROW("blend-enable", "vkCmdSetColorBlendEnableEXT", blend_enable), SETS(COLOR_BLEND_ENABLE_EXT), BLENDING},
    {ROW("blend-equation", "vkCmdSetColorBlendEquationEXT", blend_equation), SETS(COLOR_BLEND_EQUATION_EXT), BLENDING},
    {ROW("write-mask", "vkCmdSetColorWriteMaskEXT", write_mask), SETS(COLOR_WRITE_MASK_EXT), BLENDING},
};
// clang-format on

const CallFamily calls_state = {calls, COUNT_OF(calls)};
