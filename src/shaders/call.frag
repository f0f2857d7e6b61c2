#version 450
#extension GL_EXT_samplerless_texture_functions : require
// Reads what a call binds, since drivers skip the work for what no shader uses.

layout(constant_id = 0) const uint SHADER = 0;

// How many it reads. An index that is no literal would need a feature for dynamic indexing.
#define FOUR(i) READ(i) + READ(i + 1) + READ(i + 2) + READ(i + 3)
#if defined(X16)
#define COUNT 16
#define SUM FOUR(0) + FOUR(4) + FOUR(8) + FOUR(12)
#elif defined(X12)
#define COUNT 12
#define SUM FOUR(0) + FOUR(4) + FOUR(8)
#elif defined(X8)
#define COUNT 8
#define SUM FOUR(0) + FOUR(4)
#elif defined(X4)
#define COUNT 4
#define SUM FOUR(0)
#else
#define COUNT 1
#define SUM READ(0)
#endif

#if defined(UNIFORM)
layout(binding = 0) uniform Block { vec4 value; } bound[COUNT];
#define READ(i) bound[i].value
#elif defined(STORAGE)
layout(binding = 0) readonly buffer Block { vec4 value; } bound[COUNT];
#define READ(i) bound[i].value
#elif defined(COMBINED)
layout(binding = 0) uniform sampler2D bound[COUNT];
#define READ(i) texture(bound[i], vec2(0.5))
#elif defined(SAMPLER)
layout(binding = 0) uniform sampler bound[COUNT];
layout(binding = 1) uniform texture2D image;
#define READ(i) texture(sampler2D(image, bound[i]), vec2(0.5))
#elif defined(INPUT)
layout(binding = 0, input_attachment_index = 0) uniform subpassInput bound[COUNT];
#define READ(i) subpassLoad(bound[i])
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

void main() {
    // Neighbouring numbers differ even in eight bits, so no driver can make one shader of them.
    vec4 color = SUM + float(SHADER & 1U) * 0.25 + float(SHADER) / 16777216.0;
    for (int i = 0; i < OUTPUTS; i++)
        colors[i] = color;
}
