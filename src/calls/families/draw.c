// Each way to draw, with nothing changed in between.
#include "calls/call.h"

enum { MOST_MULTI_DRAWS = 512, ARGUMENT_STRIDE = sizeof(VkDrawIndexedIndirectCommand) };

typedef struct {
    VkMultiDrawIndexedInfoEXT indexed[MOST_MULTI_DRAWS];
    VkMultiDrawInfoEXT plain[MOST_MULTI_DRAWS];
} Ranges;

static void create(Caller *caller) {
    call_create_program(caller);
    Ranges *ranges = caller->own = scope_alloc(caller->scope, 1, sizeof *ranges);
    for (size_t i = 0; i < MOST_MULTI_DRAWS; i++)
        ranges->indexed[i].indexCount = ranges->plain[i].vertexCount = 3;
}

#define RANGES ((const Ranges *)caller->own)
#define ARGUMENTS caller->fixtures->buffers[0].handle

REPEAT(indexed, vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0))
REPEAT(plain, vkCmdDraw(commands, 3, 1, 0, 0))
REPEAT(instanced, vkCmdDrawIndexed(commands, 3, caller->call->count, 0, 0, 0))
REPEAT(offsets, vkCmdDrawIndexed(commands, 3, 1, 0, 4 * (int32_t)side, side))
REPEAT(multi, vkCmdDrawMultiIndexedEXT(commands, caller->call->count, RANGES->indexed, 1, 0,
                                       sizeof *RANGES->indexed, NULL))
REPEAT(multi_plain,
       vkCmdDrawMultiEXT(commands, caller->call->count, RANGES->plain, 1, 0, sizeof *RANGES->plain))
REPEAT(indirect,
       vkCmdDrawIndexedIndirect(commands, ARGUMENTS, ARGUMENTS_AT, caller->call->count, ARGUMENT_STRIDE))
REPEAT(counted, vkCmdDrawIndexedIndirectCountKHR(commands, ARGUMENTS, ARGUMENTS_AT, ARGUMENTS, COUNT_AT,
                                                 MANY_ARGUMENTS, ARGUMENT_STRIDE))
REPEAT(mesh, vkCmdDrawMeshTasksEXT(commands, 1, 1, 1))
REPEAT(mesh_indirect, vkCmdDrawMeshTasksIndirectEXT(commands, ARGUMENTS, MESH_ARGUMENTS_AT, 1, 0))

#define ROW(name, call, loop, batch)                                                                         \
    .label = "draw/" name, .makes = (call), .repeat = (loop), .place = PLACE_PASS, .repeats = (batch),       \
    .create = create, .start = call_bind_program
#define MANY(name, call, loop, batch, draws)                                                                 \
    ROW(name, call, loop, batch), .count = (draws), .triangles = (draws)
#define ONE(name, call, loop) MANY(name, call, loop, DRAWS_IN_A_BATCH, 1)
#define INDEXED(name, loop) ONE(name, "vkCmdDrawIndexed", loop), .baseline = PLAIN_DRAW

// clang-format off
static const Call calls[] = {
    {ONE("indexed", "vkCmdDrawIndexed", indexed)},
    {ONE("plain", "vkCmdDraw", plain)},
    {MANY("instanced-16", "vkCmdDrawIndexed", instanced, 256, 16), .baseline = PLAIN_DRAW},
    {INDEXED("changing-offsets", offsets)},
    {INDEXED("16-attributes", indexed), .program.has_many_attributes = true},
    {INDEXED("8-targets", indexed), .program.has_many_targets = true},
    {INDEXED("dynamic-rendering", indexed), .program.renders_dynamically = true},
    {INDEXED("dynamic-rendering-8-targets", indexed), .program = {.renders_dynamically = true, .has_many_targets = true}},
    {MANY("multi-16", "vkCmdDrawMultiIndexedEXT", multi, 128, 16), .features = FEATURE(MULTI_DRAW)},
    {MANY("multi-512", "vkCmdDrawMultiIndexedEXT", multi, 8, 512), .features = FEATURE(MULTI_DRAW)},
    {MANY("multi-plain-16", "vkCmdDrawMultiEXT", multi_plain, 128, 16), .features = FEATURE(MULTI_DRAW)},
    {MANY("multi-plain-512", "vkCmdDrawMultiEXT", multi_plain, 8, 512), .features = FEATURE(MULTI_DRAW)},
    {ONE("indirect", "vkCmdDrawIndexedIndirect", indirect)},
    {MANY("indirect-16", "vkCmdDrawIndexedIndirect", indirect, 128, 16), .features = FEATURE(MULTI_INDIRECT)},
    {MANY("counted-16", "vkCmdDrawIndexedIndirectCount", counted, 128, 16), .features = FEATURE(MULTI_INDIRECT) | FEATURE(INDIRECT_COUNT)},
    {ROW("mesh", "vkCmdDrawMeshTasksEXT", mesh, 256), .program.has_mesh_shader = true},
    {ROW("mesh-indirect", "vkCmdDrawMeshTasksIndirectEXT", mesh_indirect, 256), .program.has_mesh_shader = true},
};
// clang-format on

const CallFamily calls_draw = {calls, COUNT_OF(calls)};
