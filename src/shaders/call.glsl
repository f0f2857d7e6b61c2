// The triangle that every call draws: about a pixel of a 16x16 target.
vec4 corner(uint vertex) {
    return vec4(vec2(vertex & 1U, vertex >> 1 & 1U) * 0.2, 0.5, 1.0);
}
