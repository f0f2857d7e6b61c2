#version 450
#extension GL_GOOGLE_include_directive : require
#include "call.glsl"

#ifdef WIDE
#define ATTRIBUTES 16
#else
#define ATTRIBUTES 1
#endif
// They are all zero, but have to be fetched.
layout(location = 0) in vec4 attributes[ATTRIBUTES];

void main() {
    gl_Position = corner(gl_VertexIndex);
    for (int i = 0; i < ATTRIBUTES; i++)
        gl_Position.xy += attributes[i].xy;
}
