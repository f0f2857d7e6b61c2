#version 450
#extension GL_GOOGLE_include_directive : require
#ifdef MULTI
#extension GL_ARB_shader_draw_parameters : require
#endif
#ifdef ADDRESS
#extension GL_EXT_buffer_reference : require
#endif
#define PUSHED_FIRST
#include "surface_vertex.glsl"

#ifndef FETCHES
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 uv;
#endif
SURFACE_VARYINGS(out, );
invariant gl_Position;

void main() {
    uint instance = gl_InstanceIndex;
#ifdef MULTI
    instance += gl_DrawIDARB;
#endif
#ifdef FETCHES
    vec3 position;
    vec4 normal;
    vec2 uv;
    fetch_vertex(gl_VertexIndex * VERTEX_WORDS, position, normal, uv);
#endif
    gl_Position = place_vertex(instance, position, normal, uv, out_surface, out_material, out_shape);
}
