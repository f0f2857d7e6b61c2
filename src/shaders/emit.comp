#version 450
#extension GL_GOOGLE_include_directive : require
// Appends one instanced draw to its bucket for each batch that has anything left.
#include "driven.glsl"

void main() {
    uint batch = item_number();
    uint instances = batch < camera.batch_count ? work[camera.bucket_count + batch] : 0;
    if (instances == 0)
        return;
    uint row = batch * BATCH_WORDS;
    uint draw = tables[row + BATCH_BUCKET_START] + atomicAdd(work[tables[row + BATCH_BUCKET]], 1);
    uint at = camera.bucket_count + camera.batch_count + draw * ARGUMENT_WORDS;
    work[at] = tables[row + BATCH_INDEX_COUNT];
    work[at + 1] = instances;
    work[at + 2] = tables[row + BATCH_FIRST_INDEX];
    work[at + 3] = tables[row + BATCH_VERTEX_OFFSET];
    work[at + 4] = camera.object_count + tables[row + BATCH_FIRST_INSTANCE];
}
