// What C and GLSL must agree on. Both include this file.
#ifndef DCBENCH_SHADERS_SHARED_H
#define DCBENCH_SHADERS_SHARED_H

#ifndef GL_core_profile
#include <stdint.h>
#define UINT uint32_t
#define SHARED_STRUCT(name)                                                                                  \
    typedef struct name name;                                                                                \
    struct name
#define SHARED_FUNCTION static inline
#else
#define UINT uint
#define SHARED_STRUCT(name) struct name
#define SHARED_FUNCTION
#endif

#define SET_FRAME 0
#define SET_MATERIAL 1
#define SET_OBJECT 2

#define BINDING_CAMERA 0
#define BINDING_OBJECTS 1
#define BINDING_INSTANCES 2
#define BINDING_TABLES 3   // In compute shaders. In graphics, the counter of the order view.
#define BINDING_WORK 4     // In compute shaders.
#define BINDING_GEOMETRY 4 // In graphics, where shaders fetch the vertices.

// Specialisation constants.
#define SPEC_OBJECT_VECTORS 0
#define SPEC_MARGIN 1
#define SPEC_SALT 2
#define SPEC_BLEND 3
#define SPEC_ALPHA_TEST 4
#define SPEC_SCATTERED_UV 5
#define SPEC_MIXED_PRECISION 6
#define SPEC_POINT_LIGHTS 7
#define SPEC_DEPTH_ONLY 8
#define SPEC_TESSELLATION 9
#define SPEC_DISPLACEMENT 10
#define SPEC_WIDTH 11
#define SPEC_HEIGHT 12
#define SPEC_MESH_THREADS 13
#define SPEC_SHADER 14 // Last, so that other stages than the fragment one can leave it out.
#define SPEC_COUNT 15

#define WORKGROUP_SIZE 128
#define NO_BATCH 0xffffffffU
#define ARGUMENT_WORDS 5 // Of a VkDrawIndexedIndirectCommand.

#define VERTEX_WORDS 6

// The sizes that NVIDIA advises, which are within AMD's advice too.
#define MESHLET_VERTICES 64
#define MESHLET_TRIANGLES 124
// A meshlet's words. Its data are the word of each vertex, and then each triangle's three corners as bytes.
#define MESHLET_DATA 0
#define MESHLET_COUNTS 1 // Of vertices, and in the upper half of triangles.
#define MESHLET_WORDS 2

// A batch's words in the tables of GPU-driven drawing.
#define BATCH_INDEX_COUNT 0
#define BATCH_FIRST_INDEX 1
#define BATCH_VERTEX_OFFSET 2
#define BATCH_FIRST_INSTANCE 3
#define BATCH_BUCKET 4
#define BATCH_BUCKET_START 5
#define BATCH_WORDS 6

// The view spans -aspect to aspect across and -1 to 1 upwards.
SHARED_STRUCT(Camera) {
    float pan_x, pan_y, aspect;
    float vary_phase; // From 0 to 1: an object is absent while this is above its `leaves_at`.
    float zero;       // A zero that no compiler can see.
    // An instance index below this is an object's number; from here on it counts into the instance list.
    UINT object_count;
    UINT batch_count, bucket_count;
    UINT view_count; // The main one, and those for shadows.
};

// Nearer objects slide further as the camera pans.
SHARED_FUNCTION float parallax(float depth) {
    return 1.0F - 0.8F * depth;
}

SHARED_FUNCTION bool within(float centre, float radius, float limit) {
    return centre - radius < limit && centre + radius > -limit;
}

SHARED_FUNCTION bool camera_sees(Camera view, float x, float y, float depth, float radius) {
    return within(x + view.pan_x * parallax(depth), radius, view.aspect) &&
           within(y + view.pan_y * parallax(depth), radius, 1.0F);
}

#endif
