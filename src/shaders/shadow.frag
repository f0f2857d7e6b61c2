#version 450
#extension GL_GOOGLE_include_directive : require
// The alpha test of a shadow view, which has no colour to write.
#include "common.glsl"
SURFACE_VARYINGS(in, );
#include "opacity.glsl"

void main() {
    cut_holes();
    if (SALT != 0 && in_material == SALT)
        discard;
}
