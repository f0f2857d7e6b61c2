#include "shared.h"

// Fragment shaders do without it where they can: a driver may rebind it with every pipeline that reads it.
layout(set = SET_FRAME, binding = BINDING_CAMERA) uniform CameraBlock { Camera camera; };

// An object is this many uvec4s, laid out as scene/scene.h's ObjectConstants.
layout(constant_id = SPEC_OBJECT_VECTORS) const uint OBJECT_VECTORS = 4;
// Not zero for a pipeline that no cache may have seen. It is compared with values that never equal it.
layout(constant_id = SPEC_SALT) const uint SALT = 0;
layout(constant_id = SPEC_WIDTH) const uint WIDTH = 1;
layout(constant_id = SPEC_HEIGHT) const uint HEIGHT = 1;

// Most pipelines read only the first. More than four numbers halve the rate of tiny triangles on some GPUs.
#define SURFACE_VARYINGS(direction, suffix)                                                              \
    layout(location = 0) direction vec4 direction##_surface suffix; /* uv, and the normal's x and y */   \
    layout(location = 1) flat direction uint direction##_material suffix;                                \
    layout(location = 2) flat direction vec2 direction##_shape suffix /* 1 on a flat mesh; the radius */
