// A picture in the host's memory.
#pragma once

#include "options/settings.h"
#include "result/sample.h"

typedef struct {
    Size size;
    uint8_t (*rgba)[4]; // Release with free().
} Pixels;

// Drivers may round a blend or an interpolation differently in two pipelines, by this many of 255 levels.
enum { PIXEL_ROUNDING_LEVELS = 2 };
enum { COARSE_BLOCK_SIDE = 16 };

typedef struct {
    size_t pixels; // Those that differ by more than rounding.
    uint32_t largest;
    double mean;        // Over all colour channels, 0 to 1.
    double coarse_mean; // The same between the averages of blocks, where moved edges and texels cancel.
} PixelDifference;

static inline size_t pixels_count(Pixels pixels) {
    return (size_t)pixels.size.width * pixels.size.height;
}

Pixels pixels_create(Size size);
uint64_t pixels_hash(Pixels pixels);
bool pixels_are_uniform(Pixels pixels);
PixelDifference pixels_compare(Pixels left, Pixels right);
// Where `pixels` and `other` differ beyond rounding, `pixels` takes the value of `source`. Gives their
// number.
size_t pixels_adopt_where_unlike(Pixels pixels, Pixels other, Pixels source);

// Turns the numbers that an overdraw or order view draws into colours.
void pixels_paint_view(Pixels pixels, View view);

Blob pixels_png(Pixels pixels);
Blob pixels_thumbnail(Pixels pixels);
