#version 450
#extension GL_EXT_samplerless_texture_functions : require
// Reads what a call binds, since drivers skip the work for what no shader uses.

layout(constant_id = 0) const uint SHADER = 0;
layout(constant_id = 1) const int COUNT = 16;

#if defined(UNIFORM)
layout(binding = 0) uniform Block { vec4 value; } bound[COUNT];
#define READ(i) bound[i].value
#elif defined(STORAGE)
layout(binding = 0) readonly buffer Block { vec4 value; } bound[COUNT];
#define READ(i) bound[i].value
#elif defined(COMBINED)
layout(binding = 0) uniform sampler2D bound[COUNT];
#define READ(i) texture(bound[i], vec2(0.5))
#elif defined(SAMPLED)
layout(binding = 0) uniform texture2D bound[COUNT];
#define READ(i) texelFetch(bound[i], ivec2(0), 0)
#elif defined(IMAGE)
layout(binding = 0, rgba8) readonly uniform image2D bound[COUNT];
#define READ(i) imageLoad(bound[i], ivec2(0))
#elif defined(TEXELS)
layout(binding = 0) uniform textureBuffer bound[COUNT];
#define READ(i) texelFetch(bound[i], 0)
#elif defined(STORAGE_TEXELS)
layout(binding = 0, rgba8) readonly uniform imageBuffer bound[COUNT];
#define READ(i) imageLoad(bound[i], 0)
#elif defined(PUSHED)
layout(push_constant) uniform Pushed { vec4 pushed[COUNT]; };
#define READ(i) pushed[i]
#else
#define READ(i) vec4(0.25)
#endif

#ifdef TARGETS
#define OUTPUTS 8
#else
#define OUTPUTS 1
#endif
layout(location = 0) out vec4 colors[OUTPUTS];

// An index that is no literal would need a feature for dynamic indexing.
#define ADD(i) if (i < COUNT) color += READ(i);
#define ADD_FOUR(i) ADD(i) ADD(i + 1) ADD(i + 2) ADD(i + 3)

void main() {
    vec4 color = vec4(float(SHADER) / 16777216.0);
    ADD_FOUR(0) ADD_FOUR(4) ADD_FOUR(8) ADD_FOUR(12)
    for (int i = 0; i < OUTPUTS; i++)
        colors[i] = color;
}
