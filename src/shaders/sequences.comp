#version 450
#extension GL_GOOGLE_include_directive : require
// Gives each batch's sequence of generated commands its number of instances. A prepass has a second run of them.
#include "driven.glsl"

layout(push_constant) uniform Sequences { uint count, words, instances_word; };

void main() {
    uint sequence = item_number();
    if (sequence < count)
        work[camera.bucket_count + camera.batch_count + sequence * words + instances_word] =
            work[camera.bucket_count + sequence % camera.batch_count];
}
