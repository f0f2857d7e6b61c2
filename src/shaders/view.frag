#version 450
#extension GL_GOOGLE_include_directive : require
// Numbers in place of colours; measure/pixels.c paints them.
#include "common.glsl"
SURFACE_VARYINGS(in, );
#include "opacity.glsl"

layout(location = 0) out vec4 color;
#ifdef ORDER
layout(set = SET_FRAME, binding = BINDING_TABLES) buffer Counter { uint shaded; };
#endif

void main() {
    cut_holes();
#ifdef ORDER
    color = unpackUnorm4x8(atomicAdd(shaded, 1) + 1);
#else
    color = vec4(1.0 / 255.0, 0, 0, 0);
#endif
}
