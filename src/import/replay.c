#include "import/replay.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "import/commands.h"

// dcbench's own timestamps, and the barriers around a separate resolve.
enum { TIMESTAMPS = 2, RESOLVE_BARRIERS = 4 };

// Takes up to `most` calls away from those with any of the stems, which end with NULL. Gives how many it
// found.
static uint32_t take_any(OtherCall *calls, uint64_t most, const char *const *stems) {
    uint32_t taken = 0;
    most = MIN(most, UINT32_MAX);
    for (; *stems; stems++)
        for (OtherCall *call = calls; call < calls + arrlenu(calls); call++)
            if (!strcmp(call_name_stem(call->name.text).text, *stems)) {
                uint32_t own = (uint32_t)MIN(call->count, most - taken);
                call->count -= own;
                taken += own;
            }
    return taken;
}

#define TAKE(calls, most, ...) take_any(calls, most, (const char *const[]){__VA_ARGS__, NULL})

static void choose_draws(Imported *imported) {
    Options *options = &imported->options;
    const uint32_t *tally = imported->tally.of;
    uint32_t draws = tally[TALLY_DRAWS];
    bool offsets = imported_mostly(imported, TALLY_AFTER_OFFSET),
         pushes = imported_mostly(imported, TALLY_AFTER_PUSH);
    // A few joined ranges are not worth losing each draw's own constants for.
    if (tally[TALLY_JOINED] && 10ULL * tally[TALLY_JOINED] >= draws) {
        options->method = METHOD_MULTI;
        options->constants = CONSTANTS_STATIC;
        return;
    }
    if (imported_mostly(imported, TALLY_INDIRECT))
        options->method = METHOD_INDIRECT_SINGLE;
    // `auto` replays a dynamic offset, and still allows instancing.
    options->constants = offsets ? CONSTANTS_AUTO : pushes ? CONSTANTS_PUSH : CONSTANTS_STATIC;
    options->rebind = tally[TALLY_AFTER_BINDS] >= 0.9 * draws && tally[TALLY_AFTER_REPEAT] >= 0.25 * draws;
    if (2 * tally[TALLY_NEW_BUFFER] > tally[TALLY_NEW_MESH])
        options->vertex_buffers = VERTEX_BUFFERS_PER_MESH;
}

// How often the replay binds what changes so many times. Each thread starts with nothing bound.
static uint32_t binds_for(const Imported *imported, uint32_t changes) {
    return imported->options.rebind ? imported->list.draw_count : changes + imported->options.threads;
}

static void choose_descriptors(Imported *imported) {
    Options *options = &imported->options;
    const uint32_t *tally = imported->tally.of;
    uint32_t binds = binds_for(imported, imported->material_changes), written = tally[TALLY_WRITTEN_SETS];
    if (tally[TALLY_BUFFER_OFFSETS] > tally[TALLY_SET_BINDS] / 2)
        options->descriptors = DESCRIPTORS_BUFFER;
    else if (tally[TALLY_IMAGE_PUSHES] > tally[TALLY_MATERIAL_SETS] ||
             (tally[TALLY_PUSHES] && !tally[TALLY_MATERIAL_SETS]))
        options->descriptors = DESCRIPTORS_PUSH;
    else if (written >= 0.9 * binds)
        options->descriptors =
            tally[TALLY_TEMPLATE_WRITES] > written / 2 ? DESCRIPTORS_TEMPLATE : DESCRIPTORS_UPDATE;
    written -= options_have(options, TRAIT_ALLOCATES_SETS) ? MIN(binds, written) : 0;
    options->extra_sets = MIN(written, LIMIT_EXTRA_SETS);
}

static void choose_programs_and_passes(Imported *imported) {
    Options *options = &imported->options;
    bool objects = imported_mostly(imported, TALLY_SHADER_OBJECTS);
    if (objects)
        options->programs = PROGRAMS_OBJECTS;
    if (objects || imported_mostly(imported, TALLY_DYNAMIC_STATE))
        options->dynamic_state = DYNAMIC_STATE_ON;
    if (objects || imported->tally.of[TALLY_RENDERINGS] > imported->tally.of[TALLY_PASSES] / 2)
        options->rendering = RENDERING_DYNAMIC;
}

// Where the program records nothing in a frame, and the replay can do the same.
static void choose_reuse(Imported *imported) {
    Options *options = &imported->options;
    const DrawList *list = &imported->list;
    bool reuses = imported->reused_draws == list->draw_count && !imported->tally.of[TALLY_WRITTEN_SETS] &&
                  options->method == METHOD_DIRECT;
    for (uint32_t i = 0; reuses && i < list->draw_count; i++)
        reuses = list->draws[i].blend == BLEND_OPAQUE;
    if (reuses)
        options->method = METHOD_REUSE;
}

static void take_transfers(Imported *imported, OtherCall *calls) {
    Options *options = &imported->options;
    if (options->msaa > 1 && TAKE(calls, 1, "vkCmdResolveImage"))
        options->resolve = RESOLVE_SEPARATE;
    TAKE(calls,
         (options->rendering == RENDERING_DYNAMIC ? imported_passes(imported) : 0) +
             (options->resolve == RESOLVE_SEPARATE ? RESOLVE_BARRIERS : 0),
         "vkCmdPipelineBarrier");
    options->barriers = TAKE(calls, LIMIT_BARRIERS, "vkCmdPipelineBarrier");
    uint32_t textures = TAKE(calls, LIMIT_UPLOADS, "vkCmdCopyBufferToImage");
    options->uploads = textures + TAKE(calls, LIMIT_UPLOADS - textures, "vkCmdCopyBuffer");
    if (options->uploads)
        options->texture_uploads = json_rounded((double)textures / options->uploads);
}

static void take_dynamic_state(const DrawList *list, OtherCall *calls) {
    uint32_t tests = 1, writes = 1, blends = 1, equations = 1;
    for (const ListedDraw *draw = list->draws + 1; draw < list->draws + list->draw_count; draw++) {
        tests += (draw->depth_test || draw->depth_write) != (draw[-1].depth_test || draw[-1].depth_write);
        writes += draw->depth_write != draw[-1].depth_write;
        blends += (draw->blend == BLEND_OPAQUE) != (draw[-1].blend == BLEND_OPAQUE);
        equations += (draw->blend == BLEND_ALPHA) != (draw[-1].blend == BLEND_ALPHA);
    }
    TAKE(calls, tests, "vkCmdSetDepthTestEnable");
    TAKE(calls, tests, "vkCmdSetDepthCompareOp");
    TAKE(calls, writes, "vkCmdSetDepthWriteEnable");
    TAKE(calls, blends, "vkCmdSetColorBlendEnable");
    TAKE(calls, equations, "vkCmdSetColorBlendEquation");
    TAKE(calls, 1, "vkCmdSetColorWriteMask");
}

// The replay's dynamic offsets stand in for any descriptors that the program binds or pushes for each draw.
static void take_binds(const Imported *imported, OtherCall *calls) {
    const Options *options = &imported->options;
    uint32_t draws = imported->list.draw_count, materials = binds_for(imported, imported->material_changes);
    uint32_t meshes =
        binds_for(imported, options->vertex_buffers == VERTEX_BUFFERS_PER_MESH ? imported->mesh_changes : 0);
    bool has_offsets = options->constants == CONSTANTS_AUTO;
    TAKE(calls, binds_for(imported, imported->pipeline_changes), "vkCmdBindPipeline", "vkCmdBindShaders");
    TAKE(calls, (uint64_t)options->threads + materials + (has_offsets ? draws : 0), "vkCmdBindDescriptorSets",
         "vkCmdSetDescriptorBufferOffsets", "vkCmdPushDescriptorSet", "vkCmdPushDescriptorSetWithTemplate");
    TAKE(calls, options->constants == CONSTANTS_PUSH ? draws : 0, "vkCmdPushConstants", "vkCmdPushData");
    TAKE(calls, meshes, "vkCmdBindVertexBuffers");
    TAKE(calls, meshes, "vkCmdBindIndexBuffer");
    uint64_t sets =
        (uint64_t)options->extra_sets + (options_have(options, TRAIT_ALLOCATES_SETS) ? materials : 0);
    TAKE(calls, sets, "vkAllocateDescriptorSets");
    TAKE(calls, sets, "vkUpdateDescriptorSets", "vkUpdateDescriptorSetWithTemplate");
    TAKE(calls, sets ? 1U + options->threads : 0, "vkResetDescriptorPool");
    if (options->dynamic_state == DYNAMIC_STATE_ON)
        take_dynamic_state(&imported->list, calls);
}

// The end of a pass or command buffer is priced with its beginning.
static void take_frame(const Imported *imported, OtherCall *calls) {
    const Options *options = &imported->options;
    uint32_t passes = imported_passes(imported);
    bool has_secondaries = options->command_buffers == COMMAND_BUFFERS_AUTO
                               ? options->threads > 1
                               : options->command_buffers == COMMAND_BUFFERS_SECONDARY;
    TAKE(calls, passes, "vkCmdBeginRenderPass", "vkCmdBeginRendering", "vkCmdNextSubpass");
    TAKE(calls, has_secondaries ? passes : 0, "vkCmdExecuteCommands");
    TAKE(calls, options->threads + options->submissions - 1 + (has_secondaries ? passes : 0),
         "vkBeginCommandBuffer");
    TAKE(calls, UINT32_MAX, "vkCmdEndRenderPass", "vkCmdEndRendering", "vkEndCommandBuffer");
    TAKE(calls, options->threads, "vkResetCommandPool", "vkResetCommandBuffer");
    TAKE(calls, options->submissions, "vkQueueSubmit");
    TAKE(calls, TIMESTAMPS, "vkCmdWriteTimestamp");
    TAKE(calls, 1, "vkCmdResetQueryPool");
}

static int commonest_first(const void *left, const void *right) {
    const OtherCall *one = left, *other = right;
    return one->count != other->count ? (one->count < other->count ? 1 : -1)
                                      : strcmp(one->name.text, other->name.text);
}

void replay_plan(Imported *imported, const uint32_t *calls, const CallName *names) {
    OtherCall *left = NULL;
    for (size_t i = 0; i < arrlenu(calls); i++) {
        OtherCall call = {names[i], calls[i]};
        bool is_understood = !command_is_not_understood(call.name.text);
        if (call.count && !is_understood)
            arrput(imported->not_understood, call);
        if (!is_understood || !(text_starts_with(call.name.text, "vkCmdDraw") ||
                                text_starts_with(call.name.text, "vkCmdExecuteGenerated")))
            arrput(left, call);
    }
    choose_draws(imported);
    choose_descriptors(imported);
    choose_programs_and_passes(imported);
    choose_reuse(imported);
    take_transfers(imported, left);
    take_binds(imported, left);
    take_frame(imported, left);
    if (left)
        qsort(left, arrlenu(left), sizeof *left, commonest_first);
    for (size_t i = 0; i < arrlenu(left) && left[i].count; i++)
        arrput(imported->list.other_calls, left[i]);
    arrfree(left);
}
