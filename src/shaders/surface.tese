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
    out_surface = BLEND(in_surface[0], in_surface[1], in_surface[2]);
    out_material = in_material[0];
    out_shape = in_shape[0];
    if (DISPLACEMENT > 0.0) {
        float height = sin(out_surface.x * 25.0) * sin(out_surface.y * 25.0) * DISPLACEMENT * 0.5 * out_shape.y;
        place += out_surface.zw * vec2(1.0 / camera.aspect, -1.0) * height;
    }
    gl_Position = vec4(place, gl_in[0].gl_Position.zw);
}
