#version 450
// Makes each pipeline a program of its own.
layout(constant_id = 1) const uint SHADER = 0;

layout(set = 1, binding = 0) uniform sampler2D material;

layout(location = 0) in vec2 texel;
layout(location = 0) out vec4 colour;

void main() {
    colour = texture(material, texel) / float(SHADER + 1);
}
