#version 450
#extension GL_GOOGLE_include_directive : require
// Culls each object for each view, and sorts those that remain into their batches' parts of the instance list.
#include "driven.glsl"

layout(set = SET_FRAME, binding = BINDING_OBJECTS) readonly buffer Objects { uvec4 vectors[]; };
layout(set = SET_FRAME, binding = BINDING_INSTANCES) writeonly buffer Instances { uint instance_list[]; };

shared uint common_batch, common_count, common_start;

bool is_seen(uint object) {
    uint first = object * OBJECT_VECTORS;
    vec3 centre = uintBitsToFloat(uvec3(vectors[first].w, vectors[first + 1].w, vectors[first + 2].w));
    vec2 radius_and_leaving = uintBitsToFloat(vectors[first + 3].zw);
    return camera.vary_phase <= radius_and_leaving.y &&
           camera_sees(camera, centre.x, centre.y, centre.z, radius_and_leaving.x);
}

void main() {
    uint item = item_number(), object = item % camera.object_count;
    uint batch = item < camera.object_count * camera.view_count ? tables[camera.batch_count * BATCH_WORDS + item] : NO_BATCH;
    // Neighbours often share a batch; they take its entries together, with one access to its counter.
    if (gl_LocalInvocationIndex == 0) {
        common_batch = batch;
        common_count = 0;
    }
    barrier();
    bool seen = batch != NO_BATCH && is_seen(object);
    uint rank = 0;
    if (seen)
        rank = batch == common_batch ? atomicAdd(common_count, 1) : atomicAdd(work[camera.bucket_count + batch], 1);
    barrier();
    if (gl_LocalInvocationIndex == 0 && common_count > 0)
        common_start = atomicAdd(work[camera.bucket_count + common_batch], common_count);
    barrier();
    if (seen)
        instance_list[tables[batch * BATCH_WORDS + BATCH_FIRST_INSTANCE] + rank + (batch == common_batch ? common_start : 0)] = object;
}
