#include "calls/call.h"

#include "calls/bindings.h"

void call_create_program(Caller *caller) {
    caller->programs[0] = program_obtain(caller->fixtures, caller->call->program);
}

void call_bind_geometry(const Caller *caller) {
    const Fixtures *fixtures = caller->fixtures;
    vkCmdBindVertexBuffers(caller->commands, 0, program_vertex_buffers(&caller->call->program),
                           fixtures->vertex_buffers[0], fixtures->vertex_offsets);
    vkCmdBindIndexBuffer(caller->commands, fixtures->buffers[0].handle, INDICES_AT, VK_INDEX_TYPE_UINT32);
}

void call_bind_program(const Caller *caller) {
    vkCmdBindPipeline(caller->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, caller->programs[0].pipeline);
    if (!caller->call->program.has_mesh_shader)
        call_bind_geometry(caller);
}

void call_create_compute(Caller *caller) {
    for (uint32_t side = 0; side < COUNT_OF(caller->programs); side++)
        caller->programs[side] = program_obtain(caller->fixtures, compute_program_key(side));
    caller->own = bindings_create(caller->scope, caller->fixtures, &caller->programs[0].set, true);
}

void call_bind_compute(const Caller *caller) {
    const Bindings *bindings = caller->own;
    vkCmdBindPipeline(caller->commands, VK_PIPELINE_BIND_POINT_COMPUTE, caller->programs[0].pipeline);
    vkCmdBindDescriptorSets(caller->commands, VK_PIPELINE_BIND_POINT_COMPUTE, caller->programs[0].layout, 0,
                            1, bindings->sets, 0, NULL);
}
