#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(constant_id = SPEC_TESSELLATION) const uint LEVEL = 1;

layout(vertices = 3) out;
SURFACE_VARYINGS(in, []);
SURFACE_VARYINGS(out, []);

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    out_surface[gl_InvocationID] = in_surface[gl_InvocationID];
    out_material[gl_InvocationID] = in_material[gl_InvocationID];
    out_shape[gl_InvocationID] = in_shape[gl_InvocationID];
    gl_TessLevelOuter[gl_InvocationID] = float(LEVEL);
    if (gl_InvocationID == 0)
        gl_TessLevelInner[0] = float(LEVEL);
}
