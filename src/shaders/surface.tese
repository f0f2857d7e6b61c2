#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(constant_id = SPEC_DISPLACEMENT) const float DISPLACEMENT = 0.0;

layout(triangles, equal_spacing, cw) in;
SURFACE_VARYINGS(in, []);
SURFACE_VARYINGS(out, );
invariant gl_Position;

#define BLEND(a, b, c) (a * gl_TessCoord.x + b * gl_TessCoord.y + c * gl_TessCoord.z)

void main() {
    precise vec2 place = BLEND(gl_in[0].gl_Position.xy, gl_in[1].gl_Position.xy, gl_in[2].gl_Position.xy);
    out_normal = BLEND(in_normal[0], in_normal[1], in_normal[2]);
    out_uv = BLEND(in_uv[0], in_uv[1], in_uv[2]);
    out_tint = in_tint[0];
    out_material = in_material[0];
    out_shape = in_shape[0];
    if (DISPLACEMENT > 0.0) {
        float height = sin(out_uv.x * 25.0) * sin(out_uv.y * 25.0) * DISPLACEMENT * 0.5 * out_shape.y;
        place += out_normal.xy * vec2(1.0 / camera.aspect, -1.0) * height;
    }
    gl_Position = vec4(place, gl_in[0].gl_Position.zw);
}
