#include "import/commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "options/options.h"
#include "options/other_calls.h"

#include <string.h>

// What stands in for geometry whose size only the GPU knew.
enum { UNSIZED_TRIANGLES = 2 };

static void count(const CapturedCommand *command, TallyKind kind, uint32_t times) {
    tally_add(&command->buffer->recording->tally, kind, times);
}

// Vulkan 1.4's forms of a call hold its arguments in one structure.
static const cJSON *arguments_in(const CapturedCommand *command, const char *structure) {
    const cJSON *info = call_member(command->args, structure);
    return info ? info : command->args;
}

static bool is_for_graphics(const cJSON *args) {
    enum { GRAPHICS_STAGES = 0xdf };
    const char *point = call_text(args, "pipelineBindPoint");
    if (*point || !call_member(args, "stageFlags"))
        return !*point || !strcmp(point, "VK_PIPELINE_BIND_POINT_GRAPHICS");
    return call_has_flag(args, "stageFlags", GRAPHICS_STAGES, "_VERTEX") ||
           call_has_flag(args, "stageFlags", GRAPHICS_STAGES, "_FRAGMENT") ||
           call_has_flag(args, "stageFlags", GRAPHICS_STAGES, "_ALL");
}

static void use_pipeline(const CapturedCommand *command, CapturedPipeline pipeline) {
    Bindings *bound = &command->buffer->bound;
    bound->since_draw.repeat |= pipeline.identity == bound->pipeline.identity;
    bound->since_draw.pipeline = true;
    bound->pipeline = pipeline;
    count(command, TALLY_PIPELINE_BINDS, 1);
}

static void bind_pipeline(const CapturedCommand *command) {
    if (is_for_graphics(command->args))
        use_pipeline(command,
                     pipeline_table_find(command->pipelines, call_number(command->args, "pipeline")));
}

static void bind_shaders(const CapturedCommand *command) {
    static const char *const stages[] = {"VERTEX",   "CONTROL", "EVALUATION", "GEOMETRY",
                                         "FRAGMENT", "TASK",    "MESH"};
    Bindings *bound = &command->buffer->bound;
    bool graphics = false;
    const cJSON *shader = call_items(command->args, "pShaders");
    for (const cJSON *stage = call_items(command->args, "pStages"); stage; stage = stage->next) {
        for (size_t i = 0; cJSON_IsString(stage) && i < COUNT_OF(stages); i++)
            if (strstr(stage->valuestring, stages[i])) {
                bound->stages[i] = call_value(shader);
                graphics = true;
            }
        shader = shader ? shader->next : NULL;
    }
    uint64_t digest = hash_bytes(bound->stages, sizeof bound->stages, 0);
    if (graphics)
        use_pipeline(command,
                     (CapturedPipeline){digest, digest, .dynamic = STATE_ALL, .material_sets = UINT32_MAX,
                                        .is_objects = true, .described = true});
}

static void use_set(Bindings *bound, uint64_t number, uint64_t contents) {
    if (number >= LIMIT_BOUND_SETS)
        return;
    bound->sets[number] = contents;
    bound->bound_sets |= 1U << number;
    bound->since_draw.set = true;
}

static void bind_sets(const CapturedCommand *command) {
    const cJSON *args = arguments_in(command, "pBindDescriptorSetsInfo");
    if (!is_for_graphics(args))
        return;
    Bindings *bound = &command->buffer->bound;
    uint64_t number = call_count(args, "firstSet");
    for (const cJSON *set = call_items(args, "pDescriptorSets"); set; set = set->next)
        use_set(bound, number++, set_table_contents(command->sets, call_value(set)));
    bool has_offsets = call_number(args, "dynamicOffsetCount") > 0;
    bound->since_draw.offset |= has_offsets;
    count(command, TALLY_MATERIAL_SETS, !has_offsets);
    count(command, TALLY_SET_BINDS, 1);
}

static void bind_descriptor_offsets(const CapturedCommand *command) {
    const cJSON *args = arguments_in(command, "pSetDescriptorBufferOffsetsInfo");
    if (!is_for_graphics(args))
        return;
    uint64_t number = call_count(args, "firstSet");
    const cJSON *buffer = call_items(args, "pBufferIndices"), *offset = call_items(args, "pOffsets");
    for (; buffer && offset; buffer = buffer->next, offset = offset->next)
        use_set(&command->buffer->bound, number++, digest_add(call_value(buffer), call_value(offset)));
    count(command, TALLY_BUFFER_OFFSETS, 1);
    count(command, TALLY_SET_BINDS, 1);
}

// The images make the material; pushed buffers are per-object data.
static void push_descriptors(const CapturedCommand *command) {
    const cJSON *args = call_member(command->args, "pPushDescriptorSetWithTemplateInfo");
    args = args ? args : arguments_in(command, "pPushDescriptorSetInfo");
    uint32_t number = call_count(args, "set");
    if (!is_for_graphics(args) || number >= LIMIT_BOUND_SETS)
        return;
    Bindings *bound = &command->buffer->bound;
    const cJSON *data = call_member(args, "pData");
    bool hidden = data && template_data_is_hidden(data);
    uint64_t images = hidden ? 0 : call_digest(args, "imageView", 0);
    if (images)
        use_set(bound, number, images);
    count(command, TALLY_PUSHES, 1);
    count(command, TALLY_IMAGE_PUSHES, images != 0);
    count(command, TALLY_TEMPLATE_PUSHES, data != NULL);
    count(command, TALLY_HIDDEN_PUSHES, hidden);
    bound->since_draw.offset |= !images || call_digest(args, "buffer", 0);
    count(command, TALLY_SET_BINDS, 1);
}

static void push_constants(const CapturedCommand *command) {
    command->buffer->bound.since_draw.push |= is_for_graphics(arguments_in(command, "pPushConstantsInfo"));
}

// The newest binds give an address in place of a buffer and an offset.
static uint64_t address_in(const cJSON *info) {
    return call_number(call_member(info, "addressRange"), "address");
}

// Later bindings often hold per-instance data, which does not make another mesh.
static void bind_vertices(const CapturedCommand *command) {
    const cJSON *args = command->args;
    if (call_number(args, "firstBinding"))
        return;
    Bindings *bound = &command->buffer->bound;
    bound->vertex_buffer =
        call_value(call_items(args, "pBuffers")) + address_in(call_items(args, "pBindingInfos"));
    uint64_t vertices = digest_add(bound->vertex_buffer, call_value(call_items(args, "pOffsets")));
    bound->since_draw.repeat |= vertices == bound->vertices;
    bound->vertices = vertices;
}

static void bind_indices(const CapturedCommand *command) {
    const cJSON *args = command->args;
    command->buffer->bound.indices = digest_add(
        call_number(args, "buffer") + address_in(call_member(args, "pInfo")), call_number(args, "offset"));
}

static void set_state(const CapturedCommand *command, RenderState bits, RenderState values) {
    RenderState *state = &command->buffer->bound.dynamic_state;
    *state = (RenderState)((*state & ~bits) | (values & bits));
}

static void set_depth_test(const CapturedCommand *command) {
    set_state(command, STATE_DEPTH_ENABLED, state_read_depth(command->args));
}

static void set_depth_write(const CapturedCommand *command) {
    set_state(command, STATE_DEPTH_WRITES, state_read_depth(command->args));
}

static void set_depth_compare(const CapturedCommand *command) {
    set_state(command, STATE_DEPTH_ALWAYS, state_read_depth(command->args));
}

static void set_samples(const CapturedCommand *command) {
    set_state(command, STATE_SAMPLES, state_read_samples(command->args));
}

static void set_topology(const CapturedCommand *command) {
    set_state(command, STATE_TOPOLOGY, state_read_topology(command->args, "primitiveTopology"));
}

static void set_blend(const CapturedCommand *command) {
    RenderState values = state_read_blend(call_items(command->args, "pColorBlendEnables"));
    if (!call_number(command->args, "firstAttachment") || (values & STATE_BLENDS))
        set_state(command, STATE_BLENDS, values);
}

static void set_blend_equation(const CapturedCommand *command) {
    if (!call_number(command->args, "firstAttachment"))
        set_state(command, STATE_ADDS, state_read_blend(call_items(command->args, "pColorBlendEquations")));
}

static RenderState state_of(const Bindings *bound) {
    RenderState dynamic = bound->pipeline.dynamic;
    return (RenderState)((bound->pipeline.state & ~dynamic) | (bound->dynamic_state & dynamic));
}

static uint64_t material_of(const Bindings *bound) {
    uint64_t digest = 0;
    for (uint32_t sets = bound->bound_sets & bound->pipeline.material_sets; sets; sets &= sets - 1)
        digest = digest_add(digest, bound->sets[__builtin_ctz(sets)]);
    return digest;
}

static void count_draw(const CapturedCommand *command, const CapturedDraw *draw) {
    const Bindings *bound = &command->buffer->bound;
    bool first = !bound->last_draw.mesh, new_mesh = !first && draw->mesh != bound->last_draw.mesh;
    count(command, TALLY_BUFFERS, first);
    count(command, TALLY_DRAWS, 1);
    count(command, TALLY_INSTANCES, draw->instances);
    count(command, TALLY_TRIANGLES, (uint32_t)MIN((uint64_t)draw->triangles * draw->instances, UINT32_MAX));
    count(command, TALLY_JOINED, draw->joins);
    count(command, TALLY_DYNAMIC_STATE, (bound->pipeline.dynamic & ~(STATE_TOPOLOGY | STATE_SAMPLES)) != 0);
    count(command, TALLY_SHADER_OBJECTS, bound->pipeline.is_objects);
    count(command, TALLY_UNDESCRIBED, !bound->pipeline.described);
    count(command, TALLY_AFTER_PUSH, bound->since_draw.push);
    count(command, TALLY_AFTER_OFFSET, bound->since_draw.offset);
    count(command, TALLY_AFTER_BINDS, bound->since_draw.pipeline && bound->since_draw.set);
    count(command, TALLY_AFTER_REPEAT, bound->since_draw.repeat);
    count(command, TALLY_NEW_MESH, new_mesh);
    count(command, TALLY_NEW_BUFFER, new_mesh && bound->vertex_buffer != bound->last_draw.vertex_buffer);
}

// `geometry` tells it from others that come from the same vertex buffer.
static void add_draw(const CapturedCommand *command, uint64_t geometry, uint32_t triangles,
                     uint32_t instances) {
    if (!triangles || !instances) {
        count(command, TALLY_EMPTY_DRAWS, 1);
        return;
    }
    Bindings *bound = &command->buffer->bound;
    RenderState state = state_of(bound);
    bool depth = state & STATE_DEPTH_ENABLED;
    CapturedDraw draw = {
        .pipeline = bound->pipeline.identity,
        .shaders = bound->pipeline.shaders,
        .material = material_of(bound),
        .mesh = digest_add(geometry, bound->vertices + triangles) | 1,
        .triangles = triangles,
        .instances = instances,
        .blend = !(state & STATE_BLENDS) ? BLEND_OPAQUE
                 : state & STATE_ADDS    ? BLEND_ADDITIVE
                                         : BLEND_ALPHA,
        .sample_bits = (uint8_t)((state & STATE_SAMPLES) >> STATE_SAMPLES_SHIFT),
        .joins = bound->since_draw.same_call,
        .depth_test = depth && !(state & STATE_DEPTH_ALWAYS),
        .depth_write = depth && (state & STATE_DEPTH_WRITES),
    };
    count_draw(command, &draw);
    recording_add(command->buffer->recording, (RecordedStep){STEP_DRAW, .draw = draw});
    bound->last_draw.mesh = draw.mesh;
    bound->last_draw.vertex_buffer = bound->vertex_buffer;
    memset(&bound->since_draw, 0, sizeof bound->since_draw);
    bound->since_draw.same_call = true;
}

static void start_draw_call(const CapturedCommand *command) {
    command->buffer->bound.since_draw.same_call = false;
    count(command, TALLY_DRAW_CALLS, 1);
}

// `range` names its members as vkCmdDraw or vkCmdDrawIndexed does. `offset` replaces its vertexOffset.
static void draw_range(const CapturedCommand *command, const cJSON *range, const cJSON *offset) {
    const Bindings *bound = &command->buffer->bound;
    uint32_t indices = call_count(range, "indexCount");
    uint64_t geometry = indices ? digest_add(bound->indices + call_number(range, "firstIndex"),
                                             offset ? call_value(offset) : call_number(range, "vertexOffset"))
                                : call_number(range, "firstVertex");
    RenderState state = state_of(bound);
    uint32_t triangles = state_primitives(state, indices ? indices : call_count(range, "vertexCount"));
    uint32_t instances = call_count(command->args, "instanceCount");
    count(command, TALLY_NOT_TRIANGLES, triangles && instances && !state_draws_triangles(state));
    add_draw(command, geometry, triangles, instances);
}

static void draw(const CapturedCommand *command) {
    start_draw_call(command);
    draw_range(command, command->args, NULL);
}

static void draw_multi(const CapturedCommand *command) {
    start_draw_call(command);
    count(command, TALLY_MULTI_CALLS, call_number(command->args, "drawCount") > 1);
    const cJSON *range = call_items(command->args, "pIndexInfo");
    const cJSON *offset = call_member(command->args, "pVertexOffset");
    for (range = range ? range : call_items(command->args, "pVertexInfo"); range; range = range->next)
        draw_range(command, range, cJSON_IsNumber(offset) ? offset : NULL);
}

// Each call gets a mesh of its own, since nothing says that two of them could be merged.
static void draw_unsized(const CapturedCommand *command) {
    static const char *const amounts[] = {"drawCount",   "maxDrawCount", "instanceCount", "taskCount",
                                          "groupCountX", "groupCountY",  "groupCountZ"};
    const cJSON *args = arguments_in(command, "pInfo");
    bool empty = false;
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        empty |= call_member(args, amounts[i]) && !call_number(args, amounts[i]);
    start_draw_call(command);
    count(command, TALLY_UNSIZED, !empty);
    uint64_t place = command->buffer->recording->tally.of[TALLY_STEPS];
    add_draw(command, call_digest(command->args, NULL, place), UNSIZED_TRIANGLES, !empty);
}

static void draw_indirect(const CapturedCommand *command) {
    uint32_t before = command->buffer->recording->tally.of[TALLY_UNSIZED];
    draw_unsized(command);
    count(command, TALLY_INDIRECT, command->buffer->recording->tally.of[TALLY_UNSIZED] - before);
}

static void add_pass(const CapturedCommand *command, const cJSON *info) {
    const cJSON *extent = call_member(call_member(info, "renderArea"), "extent");
    count(command, TALLY_PASSES, 1);
    recording_add(
        command->buffer->recording,
        (RecordedStep){STEP_PASS, .pass = {call_count(extent, "width"), call_count(extent, "height")}});
}

static void begin_render_pass(const CapturedCommand *command) {
    add_pass(command, call_member(command->args, "pRenderPassBegin"));
}

static void begin_rendering(const CapturedCommand *command) {
    enum { RENDERING_RESUMING_BIT = 4 };
    const cJSON *info = call_member(command->args, "pRenderingInfo");
    if (!call_has_flag(info, "flags", RENDERING_RESUMING_BIT, "RESUMING")) {
        count(command, TALLY_RENDERINGS, 1);
        add_pass(command, info);
    }
}

static void next_subpass(const CapturedCommand *command) {
    count(command, TALLY_SUBPASSES, 1);
    add_pass(command, NULL);
}

static void execute(const CapturedCommand *command) {
    Recording *recording = command->buffer->recording;
    for (const cJSON *item = call_items(command->args, "pCommandBuffers"); item; item = item->next) {
        Recording *executed = buffer_table_use(command->buffers, call_value(item));
        if (executed && executed != recording)
            recording_add(recording, (RecordedStep){STEP_EXECUTE, .executed = executed});
        else
            count(command, TALLY_MISSING_BUFFERS, 1);
    }
}

static void dispatch(const CapturedCommand *command) {
    command->buffer->bound.since_draw.push = false;
}

// Headsets' runtimes and GFXReconstruct agree on this label.
static void insert_label(const CapturedCommand *command) {
    const char *label = call_text(call_member(command->args, "pLabelInfo"), "pLabelName");
    count(command, TALLY_END_MARKS, strstr(label, "vr-marker,frame_end,type,application") != NULL);
}

const CommandRow command_rows[] = {
    {"vkCmdBindPipeline", bind_pipeline},
    {"vkCmdBindShaders", bind_shaders},
    {"vkCmdBindDescriptorSets", bind_sets},
    {"vkCmdSetDescriptorBufferOffsets", bind_descriptor_offsets},
    {"vkCmdPushDescriptorSet", push_descriptors},
    {"vkCmdPushDescriptorSetWithTemplate", push_descriptors},
    {"vkCmdPushConstants", push_constants},
    {"vkCmdPushData", push_constants},
    {"vkCmdBindVertexBuffers", bind_vertices},
    {"vkCmdBindIndexBuffer", bind_indices},
    {"vkCmdSetDepthTestEnable", set_depth_test},
    {"vkCmdSetDepthWriteEnable", set_depth_write},
    {"vkCmdSetDepthCompareOp", set_depth_compare},
    {"vkCmdSetRasterizationSamples", set_samples},
    {"vkCmdSetPrimitiveTopology", set_topology},
    {"vkCmdSetColorBlendEnable", set_blend},
    {"vkCmdSetColorBlendEquation", set_blend_equation},
    {"vkCmdDraw", draw},
    {"vkCmdDrawIndexed", draw},
    {"vkCmdDrawMulti", draw_multi},
    {"vkCmdDrawMultiIndexed", draw_multi},
    {"vkCmdDrawIndirect", draw_indirect},
    {"vkCmdDrawIndirectCount", draw_indirect},
    {"vkCmdDrawIndirectByteCount", draw_indirect},
    {"vkCmdDrawIndexedIndirect", draw_indirect},
    {"vkCmdDrawIndexedIndirectCount", draw_indirect},
    {"vkCmdDrawMeshTasks", draw_unsized},
    {"vkCmdDrawMeshTasksIndirect", draw_unsized},
    {"vkCmdDrawMeshTasksIndirectCount", draw_unsized},
    {"vkCmdDrawCluster", draw_unsized},
    {"vkCmdDrawClusterIndirect", draw_unsized},
    {"vkCmdExecuteGeneratedCommands", draw_unsized},
    {"vkCmdBeginRenderPass", begin_render_pass},
    {"vkCmdBeginRendering", begin_rendering},
    {"vkCmdNextSubpass", next_subpass},
    {"vkCmdExecuteCommands", execute},
    {"vkCmdInsertDebugUtilsLabel", insert_label},
    {"vkCmdDispatch", dispatch},
    {"vkCmdDispatchBase", dispatch},
    {"vkCmdDispatchIndirect", dispatch},
    {"vkCmdTraceRays", dispatch},
    {"vkCmdTraceRaysIndirect", dispatch},
};
const size_t command_row_count = COUNT_OF(command_rows);

bool command_is_not_understood(const char *name) {
    CallName stem = call_name_stem(name);
    for (size_t i = 0; i < command_row_count; i++)
        if (!strcmp(stem.text, command_rows[i].name))
            return false;
    return text_starts_with(name, "vkCmdBind") || text_starts_with(name, "vkCmdPush") ||
           text_starts_with(name, "vkCmdDraw") || text_starts_with(name, "vkCmdExecute");
}
