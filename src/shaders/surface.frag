#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#ifdef HALF
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#endif
#ifdef BINDLESS
#extension GL_EXT_nonuniform_qualifier : require
#endif
#include "common.glsl"
SURFACE_VARYINGS(in, );
#include "lighting.glsl"
#include "opacity.glsl"

layout(constant_id = SPEC_SHADER) const uint SHADER = 0;
layout(constant_id = SPEC_BLEND) const uint BLEND = 0; // Opaque, alpha, additive.
layout(constant_id = SPEC_SCATTERED_UV) const bool SCATTERED_UV = false;
layout(constant_id = SPEC_DEPTH_ONLY) const bool DEPTH_ONLY = false;

#ifdef BINDLESS
layout(set = SET_MATERIAL, binding = 0) uniform texture2D textures[];
layout(set = SET_MATERIAL, binding = 1) uniform sampler shared_sampler;
#define MATERIAL nonuniformEXT(sampler2D(textures[nonuniformEXT(in_material)], shared_sampler))
#else
layout(set = SET_MATERIAL, binding = 0) uniform sampler2D material;
#define MATERIAL material
#endif

layout(location = 0) out vec4 color;
#ifdef GBUFFER
layout(location = 1) out vec4 stored_normal;
#endif

vec3 sample_material() {
    if (!SCATTERED_UV)
        return texture(MATERIAL, in_surface.xy).rgb;
    // Neighbouring pixels read far apart, but from the level that they would have read anyway.
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint hash = (pixel.x * 73856093U ^ pixel.y * 19349663U) * 2654435761U;
    return textureGrad(MATERIAL, unpackUnorm2x16(hash ^ hash >> 15), dFdx(in_surface.xy), dFdy(in_surface.xy)).rgb;
}

// Every shader has one of four finishes and a colour of its own, so no driver can merge two.
vec3 finish(vec3 albedo, vec3 normal) {
    vec3 own = 0.7 + 0.3 * vec3(uvec3(SHADER + 1) * uvec3(2531, 1567, 3313) & 4095U) / 4095.0;
    float rim = 1.0 - abs(normal.z);
    switch (SHADER & 3U) {
    case 1U: return mix(albedo, vec3(1), rim * rim * 0.4) * own;
    case 2U: return mix(albedo, albedo.gbr, rim) * own;
    case 3U: return albedo * own * (0.8 + 0.2 * normal.y);
    default: return albedo * own;
    }
}

void main() {
    // Sampled before the discard, which leaves derivatives undefined.
    vec3 texel = DEPTH_ONLY ? vec3(0) : sample_material();
    cut_holes();
    // What can be seen faces the camera.
    vec3 normal = vec3(in_surface.zw, sqrt(max(1.0 - dot(in_surface.zw, in_surface.zw), 0.0)));
    vec3 albedo = finish(texel, normal);
    if (SALT != 0 && in_material == SALT)
        albedo = vec3(0);
#ifdef GBUFFER
    color = vec4(albedo, 1);
    stored_normal = vec4(normal * 0.5 + 0.5, 1);
#else
    color = DEPTH_ONLY ? vec4(0) : vec4(light_surface(albedo, normal), BLEND == 0 ? 1.0 : (BLEND == 1 ? 0.7 : 0.2) * opacity());
#endif
#ifdef DEPTH
    gl_FragDepth = gl_FragCoord.z + camera.zero;
#endif
}
