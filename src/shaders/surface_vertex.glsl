// Places one vertex of an object, for the vertex shader and for the mesh shader. They say what PUSHED_FIRST is.
#include "common.glsl"

layout(constant_id = SPEC_MARGIN) const float MARGIN = 1.0;

#if defined(UNIFORM)
layout(set = SET_OBJECT, binding = 0) uniform Object { uvec4 vectors[OBJECT_VECTORS]; };
#elif defined(PUSH)
layout(push_constant) uniform Object { PUSHED_FIRST uvec4 vectors[OBJECT_VECTORS]; };
#elif defined(ADDRESS)
layout(buffer_reference, buffer_reference_align = 16) readonly buffer Object { uvec4 at[]; };
layout(push_constant) uniform Pushed { PUSHED_FIRST Object object; };
#define vectors object.at
#else
layout(set = SET_FRAME, binding = BINDING_OBJECTS) readonly buffer Objects { uvec4 vectors[]; };
layout(set = SET_FRAME, binding = BINDING_INSTANCES) readonly buffer Instances { uint instance_list[]; };
#endif

#ifdef FETCHES
layout(set = SET_FRAME, binding = BINDING_GEOMETRY) readonly buffer Geometry { uint geometry[]; };

void fetch_vertex(uint word, out vec3 position, out vec4 normal, out vec2 uv) {
    position = uintBitsToFloat(uvec3(geometry[word], geometry[word + 1], geometry[word + 2]));
    normal = unpackSnorm4x8(geometry[word + 3]);
    uv = uintBitsToFloat(uvec2(geometry[word + 4], geometry[word + 5]));
}
#endif

uint first_vector(uint instance) {
#ifdef INDEXED
    if (instance >= camera.object_count)
        instance = instance_list[instance - camera.object_count];
    return instance * OBJECT_VECTORS;
#else
    return 0;
#endif
}

// Spelt out, so that every variant rounds alike.
vec3 rotate(vec4 x, vec4 y, vec4 z, vec3 v) {
    precise vec3 result = vec3(x.x, y.x, z.x) * v.x + vec3(x.y, y.y, z.y) * v.y + vec3(x.z, y.z, z.z) * v.z;
    return result;
}

// Gives the position. Were the other results in one struct with it, compilers would make them all invariant.
vec4 place_vertex(uint instance, vec3 position, vec4 normal, vec2 uv, out vec4 surface, out uint material, out vec2 shape) {
    uint first = first_vector(instance);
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
    surface = vec4((uv - 0.5) * MARGIN + 0.5 + uintBitsToFloat(extras.x), normalize(rotate(x, y, z, normal.xyz)).xy);
    material = extras.y;
    shape = vec2(normal.w, uintBitsToFloat(extras.z));
    return clip;
}
