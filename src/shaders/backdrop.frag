#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(location = 0) out vec4 color;
#ifdef GBUFFER
layout(location = 1) out vec4 stored_normal;
#endif

void main() {
    color = vec4(mix(vec3(0.05, 0.08, 0.18), vec3(0.30, 0.22, 0.25), gl_FragCoord.y / float(HEIGHT)), 1);
#ifdef GBUFFER
    stored_normal = vec4(0);
#endif
}
