// Render passes with one draw in each, since a driver may skip an empty one. A row's `variant` is its load
// op.
#include "calls/call.h"

enum { PASSES_IN_A_BATCH = 64 };

#define PASS (&caller->fixtures->passes[caller->call->program.has_many_targets][caller->call->variant])

REPEAT(classic, vkCmdBeginRenderPass(commands, &PASS->classic, VK_SUBPASS_CONTENTS_INLINE);
       vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0); vkCmdEndRenderPass(commands))

// It does what the classic pass's dependency does.
static const VkMemoryBarrier AFTER_LAST_PASS = {STYPE(MEMORY_BARRIER), .srcAccessMask = ATTACHMENT_WRITES,
                                                .dstAccessMask = ATTACHMENT_ACCESSES};

REPEAT(dynamic, vkCmdPipelineBarrier(commands, ATTACHMENT_STAGES, ATTACHMENT_STAGES, 0, 1, &AFTER_LAST_PASS,
                                     0, NULL, 0, NULL);
       vkCmdBeginRenderingKHR(commands, &PASS->dynamic); vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0);
       vkCmdEndRenderingKHR(commands))

#define ROW(name, calls, loop, is_dynamic, many, LOAD)                                                       \
    {.label = "pass/" name,                                                                                  \
     .makes = (calls),                                                                                       \
     .baseline = PLAIN_DRAW,                                                                                 \
     .repeat = (loop),                                                                                       \
     .place = PLACE_COMMANDS,                                                                                \
     .repeats = PASSES_IN_A_BATCH,                                                                           \
     .triangles = 1,                                                                                         \
     .create = call_create_program,                                                                          \
     .start = call_bind_program,                                                                             \
     .program = {.has_many_targets = (many), .renders_dynamically = (is_dynamic)},                           \
     .variant = VK_ATTACHMENT_LOAD_OP_##LOAD},
#define LOADS(name, ...)                                                                                     \
    ROW(name "-load", __VA_ARGS__, LOAD)                                                                     \
    ROW(name "-clear", __VA_ARGS__, CLEAR) ROW(name "-dont-care", __VA_ARGS__, DONT_CARE)
#define TARGETS(name, ...)                                                                                   \
    LOADS(name "-1-target", __VA_ARGS__, false) LOADS(name "-8-targets", __VA_ARGS__, true)

// clang-format off
static const Call calls[] = {
    TARGETS("classic", "vkCmdBeginRenderPass, vkCmdDrawIndexed, vkCmdEndRenderPass", classic, false)
    TARGETS("dynamic", "vkCmdPipelineBarrier, vkCmdBeginRendering, vkCmdDrawIndexed, vkCmdEndRendering", dynamic, true)
};
// clang-format on

const CallFamily calls_pass = {calls, COUNT_OF(calls)};
