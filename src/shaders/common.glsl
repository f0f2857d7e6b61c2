#include "shared.h"

layout(set = SET_FRAME, binding = BINDING_CAMERA) uniform CameraBlock { Camera camera; };

// An object is this many uvec4s, laid out as scene/scene.h's ObjectConstants.
layout(constant_id = SPEC_OBJECT_VECTORS) const uint OBJECT_VECTORS = 4;
// Not zero for a pipeline that no cache may have seen. It is compared with values that never equal it.
layout(constant_id = SPEC_SALT) const uint SALT = 0;

#define SURFACE_VARYINGS(direction, suffix)                                                  \
    layout(location = 0) direction vec4 direction##_normal suffix; /* w: the object's radius */ \
    layout(location = 1) direction vec4 direction##_uv suffix;     /* z: 1 on flat meshes; w: depth */ \
    layout(location = 2) flat direction uvec2 direction##_look suffix /* tint, material */
