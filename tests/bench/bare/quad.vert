#version 450
layout(constant_id = 0) const uint CONSTANTS = 0; // As in bare.h.

layout(set = 0, binding = 0) uniform Ring { mat4 from_ring; };
layout(set = 0, binding = 1) readonly buffer Static { mat4 by_instance[]; };
layout(push_constant) uniform Push { mat4 pushed; };

layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 texel;

void main() {
    mat4 placement = CONSTANTS == 0 ? from_ring : CONSTANTS == 1 ? pushed : by_instance[gl_InstanceIndex];
    gl_Position = placement * vec4(corner, 0.5, 1.0);
    texel = corner;
}
