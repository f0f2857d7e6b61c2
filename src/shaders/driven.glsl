// GPU-driven drawing. A batch is the objects of one mesh and state; a bucket is the batches of one state.
#include "common.glsl"

layout(local_size_x = WORKGROUP_SIZE) in;

// Each batch's words, then each object's batch in each view.
layout(set = SET_FRAME, binding = BINDING_TABLES) readonly buffer Tables { uint tables[]; };
// Each bucket's count of draws, then each batch's count of objects, then the arguments.
layout(set = SET_FRAME, binding = BINDING_WORK) buffer Work { uint work[]; };

// Dispatches are two-dimensional because one dimension may end at 65535 groups.
uint item_number() {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * WORKGROUP_SIZE + gl_LocalInvocationIndex;
}
