#pragma once

#include <stdint.h>

// The first 64 bytes of an object's constants; the rest is zero.
typedef struct {
    float rows[3][4]; // Rotation and scale, then x, y and depth.
    uint32_t zero, material;
    float radius;
    float leaves_at; // See Camera's `vary_phase`.
} ObjectConstants;
