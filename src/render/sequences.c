#include "render/sequences.h"

#include "base/containers.h"

#if HAS_GENERATED_COMMANDS

// A sequence starts with an index for each shader object, or one for the pipeline. Then come the arguments of
// an indexed draw, or a MeshDraw and the three counts of workgroups.
enum {
    SEQUENCE_DRAW = MOST_STAGES,
    MESH_DRAW_WORDS = sizeof(MeshDraw) / sizeof(uint32_t),
    MESH_COUNT_WORDS = 3
};

// The programs that one stand-in (draw/buckets.h) stands for.
typedef struct {
    VkIndirectExecutionSetEXT set;
    VkIndirectCommandsLayoutEXT layout;
    VkShaderStageFlags stages;
    uint32_t indices; // In a sequence.
} ProgramSet;

typedef struct {
    const RenderContext *context;
    const ProgramHandles *programs;
    SequenceShape shape;
    uint32_t surfaces;
    // By program.
    ProgramSet *sets; // Only those of stand-ins that some bucket has.
    uint32_t *places; // Among the programs of its set.
} SequenceBuilder;

static bool has_meshlets(const RenderContext *context) {
    return context->layouts.key.geometry_stage == VK_SHADER_STAGE_MESH_BIT_EXT;
}

static uint32_t pass_count(const RenderContext *context) {
    return context->options->prepass ? 2 : 1;
}

uint32_t sequences_words(bool draws_meshlets) {
    return SEQUENCE_DRAW + (draws_meshlets ? MESH_DRAW_WORDS + MESH_COUNT_WORDS : ARGUMENT_WORDS);
}

SequenceShape sequences_shape(const RenderContext *context) {
    uint32_t counts_at = SEQUENCE_DRAW + (has_meshlets(context) ? MESH_DRAW_WORDS : 0);
    return (SequenceShape){(uint32_t)arrlenu(context->queue->buckets.batches) * pass_count(context),
                           sequences_words(has_meshlets(context)), .instances_word = counts_at + 1};
}

// Gives their number.
static uint32_t list_shaders(const ProgramHandles *program, VkShaderEXT shaders[MOST_STAGES]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < MOST_STAGES; i++)
        if (program->shaders[i])
            shaders[count++] = program->shaders[i];
    return count;
}

static VkIndirectExecutionSetEXT create_set(const SequenceBuilder *builder, const ProgramHandles *first,
                                            uint32_t members) {
    const CaseLayouts *layouts = &builder->context->layouts;
    VkShaderEXT shaders[MOST_STAGES];
    uint32_t stages = list_shaders(first, shaders);
    VkIndirectExecutionSetShaderLayoutInfoEXT sets[MOST_STAGES];
    for (uint32_t i = 0; i < stages; i++)
        sets[i] = (VkIndirectExecutionSetShaderLayoutInfoEXT){
            STYPE(INDIRECT_EXECUTION_SET_SHADER_LAYOUT_INFO_EXT), .setLayoutCount = layouts->set_count,
            .pSetLayouts = layouts->sets};
    VkIndirectExecutionSetShaderInfoEXT of_shaders = {STYPE(INDIRECT_EXECUTION_SET_SHADER_INFO_EXT),
                                                      .shaderCount = stages,
                                                      .pInitialShaders = shaders,
                                                      .pSetLayoutInfos = layouts->set_count ? sets : NULL,
                                                      .maxShaderCount = members * stages,
                                                      .pushConstantRangeCount = layouts->push.size > 0,
                                                      .pPushConstantRanges = &layouts->push};
    VkIndirectExecutionSetPipelineInfoEXT of_pipelines = {STYPE(INDIRECT_EXECUTION_SET_PIPELINE_INFO_EXT),
                                                          .initialPipeline = first->pipeline,
                                                          .maxPipelineCount = members};
    VkIndirectExecutionSetCreateInfoEXT info = {STYPE(INDIRECT_EXECUTION_SET_CREATE_INFO_EXT),
                                                .type = VK_INDIRECT_EXECUTION_SET_INFO_TYPE_PIPELINES_EXT,
                                                .info.pPipelineInfo = &of_pipelines};
    if (!first->pipeline) {
        info.type = VK_INDIRECT_EXECUTION_SET_INFO_TYPE_SHADER_OBJECTS_EXT;
        info.info.pShaderInfo = &of_shaders;
    }
    VkIndirectExecutionSetEXT set;
    SCOPE_CREATE(builder->context->scope, IndirectExecutionSetEXT, INDIRECT_EXECUTION_SET_EXT, &info, &set);
    return set;
}

static void add_to_set(const SequenceBuilder *builder, VkIndirectExecutionSetEXT set, uint32_t program) {
    VkDevice device = builder->context->device->handle;
    const ProgramHandles *handles = &builder->programs[program];
    uint32_t place = builder->places[program];
    if (handles->pipeline)
        vkUpdateIndirectExecutionSetPipelineEXT(
            device, set, 1,
            &(VkWriteIndirectExecutionSetPipelineEXT){STYPE(WRITE_INDIRECT_EXECUTION_SET_PIPELINE_EXT),
                                                      .index = place, .pipeline = handles->pipeline});
    VkShaderEXT shaders[MOST_STAGES];
    for (uint32_t i = 0, stages = list_shaders(handles, shaders); i < stages; i++)
        vkUpdateIndirectExecutionSetShaderEXT(
            device, set, 1,
            &(VkWriteIndirectExecutionSetShaderEXT){STYPE(WRITE_INDIRECT_EXECUTION_SET_SHADER_EXT),
                                                    .index = place * stages + i, .shader = shaders[i]});
}

static VkIndirectCommandsLayoutTokenEXT token(VkIndirectCommandsTokenTypeEXT type, uint32_t word,
                                              VkIndirectCommandsTokenDataEXT data) {
    return (VkIndirectCommandsLayoutTokenEXT){STYPE(INDIRECT_COMMANDS_LAYOUT_TOKEN_EXT), .type = type,
                                              .data = data, .offset = word * (uint32_t)sizeof(uint32_t)};
}

static VkIndirectCommandsLayoutEXT create_layout(const SequenceBuilder *builder, VkShaderStageFlags stages,
                                                 bool has_pipelines) {
    const RenderContext *context = builder->context;
    VkIndirectCommandsExecutionSetTokenEXT program = {
        has_pipelines ? VK_INDIRECT_EXECUTION_SET_INFO_TYPE_PIPELINES_EXT
                      : VK_INDIRECT_EXECUTION_SET_INFO_TYPE_SHADER_OBJECTS_EXT,
        stages};
    VkIndirectCommandsPushConstantTokenEXT mesh_draw = {{VK_SHADER_STAGE_MESH_BIT_EXT, 0, sizeof(MeshDraw)}};
    VkIndirectCommandsTokenTypeEXT push = VK_INDIRECT_COMMANDS_TOKEN_TYPE_PUSH_CONSTANT_EXT;
#if HAS_DESCRIPTOR_HEAPS
    if (!context->layouts.objects) {
        push = VK_INDIRECT_COMMANDS_TOKEN_TYPE_PUSH_DATA_EXT;
        mesh_draw.updateRange.stageFlags = VK_SHADER_STAGE_ALL;
    }
#endif
    const VkIndirectCommandsTokenDataEXT no_data = {0};
    VkIndirectCommandsLayoutTokenEXT tokens[] = {
        token(VK_INDIRECT_COMMANDS_TOKEN_TYPE_EXECUTION_SET_EXT, 0,
              (VkIndirectCommandsTokenDataEXT){.pExecutionSet = &program}),
        has_meshlets(context)
            ? token(push, SEQUENCE_DRAW, (VkIndirectCommandsTokenDataEXT){.pPushConstant = &mesh_draw})
            : token(VK_INDIRECT_COMMANDS_TOKEN_TYPE_DRAW_INDEXED_EXT, SEQUENCE_DRAW, no_data),
        token(VK_INDIRECT_COMMANDS_TOKEN_TYPE_DRAW_MESH_TASKS_EXT, SEQUENCE_DRAW + MESH_DRAW_WORDS, no_data),
    };
    VkIndirectCommandsLayoutCreateInfoEXT info = {
        STYPE(INDIRECT_COMMANDS_LAYOUT_CREATE_INFO_EXT),
        .flags = VK_INDIRECT_COMMANDS_LAYOUT_USAGE_UNORDERED_SEQUENCES_BIT_EXT |
                 VK_INDIRECT_COMMANDS_LAYOUT_USAGE_EXPLICIT_PREPROCESS_BIT_EXT,
        .shaderStages = stages,
        .indirectStride = builder->shape.words * (uint32_t)sizeof(uint32_t),
        .pipelineLayout = context->layouts.objects,
        .tokenCount = has_meshlets(context) ? 3 : 2,
        .pTokens = tokens,
    };
    VkIndirectCommandsLayoutEXT layout;
    SCOPE_CREATE(context->scope, IndirectCommandsLayoutEXT, INDIRECT_COMMANDS_LAYOUT_EXT, &info, &layout);
    return layout;
}

// `pass_start` is the number of the pass's first program.
static const ProgramSet *set_for(const SequenceBuilder *builder, uint32_t stand_in, uint32_t pass_start) {
    const RenderContext *context = builder->context;
    const uint32_t *stand_ins = context->queue->buckets.stand_ins;
    ProgramSet *made = &builder->sets[pass_start + stand_in];
    if (made->set)
        return made;
    uint32_t members = 0;
    for (uint32_t i = stand_in; i < builder->surfaces; i++)
        if (stand_ins[i] == stand_in)
            builder->places[pass_start + i] = members++;
    const ProgramHandles *first = &builder->programs[pass_start + stand_in];
    made->set = create_set(builder, first, members);
    for (uint32_t i = stand_in + 1; i < builder->surfaces; i++)
        if (stand_ins[i] == stand_in)
            add_to_set(builder, made->set, pass_start + i);
    PipelineKey key = context_program_key(context, pass_start + stand_in);
    ShaderStages stages = shader_stages(&context->resources->shaders, &key);
    for (uint32_t i = 0; i < stages.count; i++)
        made->stages |= stages.of[i].stage;
    made->indices = first->pipeline ? 1 : stages.count;
    made->layout = create_layout(builder, made->stages, first->pipeline);
    return made;
}

// All but the count of instances.
static void write_sequence(const SequenceBuilder *builder, const ProgramSet *set, Batch batch,
                           uint32_t pass_start, uint32_t *words) {
    // The shaders come in the order that they run. Lavapipe takes that of their bits, where mesh follows
    // fragment.
    bool reversed = has_meshlets(builder->context) &&
                    builder->context->device->adapter.driver_kind == VK_DRIVER_ID_MESA_LLVMPIPE;
    for (uint32_t i = 0; i < set->indices; i++)
        words[reversed ? set->indices - 1 - i : i] =
            builder->places[pass_start + batch.program] * set->indices + i;
    VkMultiDrawIndexedInfoEXT mesh = builder->context->meshes[batch.mesh];
    uint32_t first_instance = builder->context->scene->object_count + batch.first_instance;
    if (has_meshlets(builder->context)) {
        memcpy(words + SEQUENCE_DRAW, &(MeshDraw){(uint32_t)mesh.vertexOffset, first_instance, 0},
               sizeof(MeshDraw));
        memcpy(words + SEQUENCE_DRAW + MESH_DRAW_WORDS,
               &(VkDrawMeshTasksIndirectCommandEXT){mesh.indexCount, 0, 1}, MESH_COUNT_WORDS * sizeof *words);
    } else {
        memcpy(words + SEQUENCE_DRAW,
               &(VkDrawIndexedIndirectCommand){mesh.indexCount, 0, mesh.firstIndex, mesh.vertexOffset,
                                               first_instance},
               ARGUMENT_WORDS * sizeof *words);
    }
}

// Its addresses are offsets: from the first sequence, and in the memory for preprocessing, which it adds to.
static VkGeneratedCommandsInfoEXT plan_call(const SequenceBuilder *builder, const ProgramSet *set,
                                            uint32_t first, uint32_t count, VkMemoryRequirements *memory) {
    VkGeneratedCommandsMemoryRequirementsInfoEXT info = {
        STYPE(GENERATED_COMMANDS_MEMORY_REQUIREMENTS_INFO_EXT), .indirectExecutionSet = set->set,
        .indirectCommandsLayout = set->layout, .maxSequenceCount = count};
    VkMemoryRequirements2 answer = {STYPE(MEMORY_REQUIREMENTS_2)};
    vkGetGeneratedCommandsMemoryRequirementsEXT(builder->context->device->handle, &info, &answer);
    VkMemoryRequirements need = answer.memoryRequirements;
    VkDeviceSize stride = builder->shape.words * sizeof(uint32_t),
                 offset = round_up(memory->size, MAX(need.alignment, 1));
    if (need.size)
        *memory = (VkMemoryRequirements){offset + need.size, MAX(memory->alignment, need.alignment),
                                         memory->memoryTypeBits & need.memoryTypeBits};
    return (VkGeneratedCommandsInfoEXT){
        STYPE(GENERATED_COMMANDS_INFO_EXT), .shaderStages = set->stages,
        .indirectExecutionSet = set->set,   .indirectCommandsLayout = set->layout,
        .indirectAddress = first * stride,  .indirectAddressSize = count * stride,
        .preprocessAddress = offset,        .preprocessSize = need.size,
        .maxSequenceCount = count};
}

void sequences_create(const RenderContext *context, const ProgramHandles *programs,
                      const GpuCulling *cullings, VkGeneratedCommandsInfoEXT **calls) {
    const Buckets *buckets = &context->queue->buckets;
    uint32_t program_count = queue_program_count(context->queue);
    SequenceBuilder builder = {context,
                               programs,
                               cullings->sequences,
                               (uint32_t)arrlenu(context->scene->surfaces),
                               scope_alloc(context->scope, program_count, sizeof(ProgramSet)),
                               scope_alloc(context->scope, program_count, sizeof(uint32_t))};
    size_t bytes = (size_t)builder.shape.count * builder.shape.words * sizeof(uint32_t);
    uint32_t *words = memory_alloc(bytes, 1), sequence = 0;
    VkGeneratedCommandsInfoEXT *planned = NULL;
    VkMemoryRequirements memory = {0, 1, UINT32_MAX};
    for (uint32_t pass_start = 0; pass_start < program_count; pass_start += builder.surfaces)
        for (size_t i = 0; i < arrlenu(buckets->buckets); i++) {
            Bucket bucket = buckets->buckets[i];
            const ProgramSet *set = set_for(&builder, key_pipeline(buckets->draws[i].key), pass_start);
            arrput(planned, plan_call(&builder, set, sequence, bucket.batch_count, &memory));
            for (uint32_t batch = 0; batch < bucket.batch_count; batch++)
                write_sequence(&builder, set, buckets->batches[bucket.first_batch + batch], pass_start,
                               words + (size_t)sequence++ * builder.shape.words);
        }
    for (uint32_t frame = 0; planned && frame < context->options->frames_in_flight; frame++) {
        const GpuCulling *culling = &cullings[frame];
        Buffer preprocess = scope_buffer_as(context->scope, memory,
                                            VK_BUFFER_USAGE_2_PREPROCESS_BUFFER_BIT_EXT, MEMORY_DEVICE);
        transfer_to_buffer(&context->resources->gpu->transfer, culling->work, culling->arguments_offset,
                           words, bytes);
        calls[frame] = scope_alloc(context->scope, arrlenu(planned), sizeof *planned);
        for (size_t i = 0; i < arrlenu(planned); i++) {
            calls[frame][i] = planned[i];
            calls[frame][i].indirectAddress += culling->work.address + culling->arguments_offset;
            calls[frame][i].preprocessAddress =
                planned[i].preprocessSize ? preprocess.address + planned[i].preprocessAddress : 0;
        }
    }
    arrfree(planned);
    free(words);
}

#endif
