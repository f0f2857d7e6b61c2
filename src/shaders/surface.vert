#version 450
#extension GL_GOOGLE_include_directive : require
#ifdef MULTI
#extension GL_ARB_shader_draw_parameters : require
#endif
#include "common.glsl"

layout(constant_id = SPEC_MARGIN) const float MARGIN = 1.0;

#if defined(UNIFORM)
layout(set = SET_OBJECT, binding = 0) uniform Object { uvec4 vectors[OBJECT_VECTORS]; };
#elif defined(PUSH)
layout(push_constant) uniform Object { uvec4 vectors[OBJECT_VECTORS]; };
#else
layout(set = SET_FRAME, binding = BINDING_OBJECTS) readonly buffer Objects { uvec4 vectors[]; };
layout(set = SET_FRAME, binding = BINDING_INSTANCES) readonly buffer Instances { uint instance_list[]; };
#endif

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 uv;
SURFACE_VARYINGS(out, );
invariant gl_Position;

uint first_vector() {
#if defined(UNIFORM) || defined(PUSH)
    return 0;
#else
    uint index = gl_InstanceIndex;
#ifdef MULTI
    index += gl_DrawIDARB;
#endif
    if (index >= camera.object_count)
        index = instance_list[index - camera.object_count];
    return index * OBJECT_VECTORS;
#endif
}

// Spelt out, so that every variant rounds alike.
vec3 rotate(vec4 x, vec4 y, vec4 z, vec3 v) {
    precise vec3 result = vec3(x.x, y.x, z.x) * v.x + vec3(x.y, y.y, z.y) * v.y + vec3(x.z, y.z, z.z) * v.z;
    return result;
}

void main() {
    uint first = first_vector();
    vec4 x = uintBitsToFloat(vectors[first]);
    vec4 y = uintBitsToFloat(vectors[first + 1]);
    vec4 z = uintBitsToFloat(vectors[first + 2]);
    uvec4 extras = vectors[first + 3];
    // The rest is zero, but has to be fetched: it ends up in the texture coordinates.
    for (uint i = 4; i < OBJECT_VECTORS; i++) {
        uvec4 more = vectors[first + i];
        extras.x |= more.x | more.y | more.z | more.w;
    }
    if (SALT != 0 && extras.y == SALT)
        extras.x = SALT;

    // Each object lies flat at a depth of its own, so no two can tie, in whatever order they are drawn.
    precise vec2 place = rotate(x, y, z, position * MARGIN).xy + vec2(x.w, y.w) +
                         vec2(camera.pan_x, camera.pan_y) * parallax(z.w);
    precise vec4 clip = vec4(place.x / camera.aspect, -place.y, z.w, 1.0);
    gl_Position = clip;
    out_surface = vec4((uv - 0.5) * MARGIN + 0.5 + uintBitsToFloat(extras.x), normalize(rotate(x, y, z, normal.xyz)).xy);
    out_material = extras.y;
    out_shape = vec2(normal.w, uintBitsToFloat(extras.z));
}
