// One lighting model for forward and deferred shading, in the precision that HALF selects.
#ifdef HALF
#define real float16_t
#define real3 f16vec3
#else
#define real float
#define real3 vec3
#endif

layout(constant_id = SPEC_POINT_LIGHTS) const uint POINT_LIGHTS = 0;
layout(constant_id = SPEC_MIXED_PRECISION) const bool MIXED_PRECISION = false;

real3 point_light(uint index, real3 place, real3 normal) {
    vec3 scatter = fract(float(index + 1) * vec3(0.7548777, 0.5698403, 0.6180340));
    real3 to_light = real3(scatter.x, 1.0 - scatter.y, 0.25) - place;
    real distance_squared = dot(to_light, to_light);
    real3 direction = to_light * inversesqrt(distance_squared);
    real facing, shine;
    if (MIXED_PRECISION) {
        facing = real(max(dot(vec3(normal), vec3(direction)), 0.0));
        shine = real(max(dot(vec3(normal), normalize(vec3(direction) + vec3(0, 0, 1))), 0.0));
    } else {
        facing = max(dot(normal, direction), real(0));
        shine = max(dot(normal, normalize(direction + real3(0, 0, 1))), real(0));
    }
    shine *= shine;
    shine *= shine;
    return real3(scatter.zxy) * (facing + shine * shine) / (real(1) + real(12) * distance_squared);
}

vec3 light_surface(vec3 albedo, vec3 unit_normal) {
    real3 normal = real3(unit_normal);
    real3 light = real3(0.30, 0.32, 0.40) +
                  real3(0.95, 0.88, 0.75) * max(dot(normal, real3(-0.42, 0.62, 0.66)), real(0));
    if (POINT_LIGHTS > 0) {
        real3 place = real3(gl_FragCoord.x / float(WIDTH), 1.0 - gl_FragCoord.y / float(HEIGHT), 0);
        real3 sum = real3(0);
        [[dont_unroll]] for (uint i = 0; i < POINT_LIGHTS; i++)
            sum += point_light(i, place, normal);
        light = light * real(0.6) + sum * real(2.0 / float(POINT_LIGHTS));
    }
    return vec3(real3(albedo) * light);
}
