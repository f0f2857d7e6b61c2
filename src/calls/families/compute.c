// Dispatches of one workgroup.
#include "calls/bindings.h"
#include "calls/call.h"

#define COMPUTE commands, VK_PIPELINE_BIND_POINT_COMPUTE

REPEAT(dispatch, vkCmdDispatch(commands, 1, 1, 1))
REPEAT(indirect, vkCmdDispatchIndirect(commands, caller->fixtures->buffers[0].handle, MESH_ARGUMENTS_AT))
REPEAT_AND_DISPATCH(pipeline, vkCmdBindPipeline(COMPUTE, caller->programs[side].pipeline))
REPEAT_AND_DISPATCH(set, vkCmdBindDescriptorSets(COMPUTE, caller->programs[0].layout, 0, 1,
                                                 &((const Bindings *)caller->own)->sets[side], 0, NULL))

#define HOOKS .create = call_create_compute, .start = call_bind_compute

// clang-format off
static const Call calls[] = {
    {COMPUTES(PLAIN_DISPATCH, "vkCmdDispatch", dispatch), HOOKS},
    {COMPUTES("compute/indirect", "vkCmdDispatchIndirect", indirect), HOOKS},
    {DISPATCHES("compute/pipeline", "vkCmdBindPipeline", pipeline), HOOKS},
    {DISPATCHES("compute/set", "vkCmdBindDescriptorSets", set), HOOKS},
};
// clang-format on

const CallFamily calls_compute = {calls, COUNT_OF(calls)};
