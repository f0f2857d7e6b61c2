#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#include "common.glsl"
#include "lighting.glsl"

#ifdef SUBPASS
layout(input_attachment_index = 0, set = SET_MATERIAL, binding = 0) uniform subpassInput albedo_image;
layout(input_attachment_index = 1, set = SET_MATERIAL, binding = 1) uniform subpassInput normal_image;
#define LOAD(image) subpassLoad(image)
#else
layout(set = SET_MATERIAL, binding = 0) uniform sampler2D albedo_image;
layout(set = SET_MATERIAL, binding = 1) uniform sampler2D normal_image;
#define LOAD(image) texelFetch(image, ivec2(gl_FragCoord.xy), 0)
#endif

#ifdef LOCAL_READ
layout(location = 2) out vec4 color; // The G-buffer stays attached before it.
#else
layout(location = 0) out vec4 color;
#endif

void main() {
    vec3 albedo = LOAD(albedo_image).rgb;
    vec4 normal = LOAD(normal_image);
    color = vec4(normal.w > 0.5 ? light_surface(albedo, normalize(normal.xyz * 2.0 - 1.0)) : albedo, 1);
}
