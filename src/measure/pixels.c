#include "measure/pixels.h"

#include "base/memory.h"
#include "base/random.h"

#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { THUMBNAIL_SIDE = 240, THUMBNAIL_QUALITY = 75, HOTTEST_OVERDRAW = 16 };

Pixels pixels_create(Size size) {
    return (Pixels){size, memory_resize(NULL, (size_t)size.width * size.height, 4)};
}

uint64_t pixels_hash(Pixels pixels) {
    return hash_bytes(pixels.rgba, pixels_count(pixels) * 4, pixels.size.width);
}

bool pixels_are_uniform(Pixels pixels) {
    return !memcmp(pixels.rgba, pixels.rgba + 1, (pixels_count(pixels) - 1) * 4);
}

PixelDifference pixels_compare(Pixels left, Pixels right) {
    PixelDifference difference = {0};
    size_t width = left.size.width, blocks_across = round_up(width, COARSE_BLOCK_SIDE) / COARSE_BLOCK_SIDE;
    size_t blocks = blocks_across * round_up(left.size.height, COARSE_BLOCK_SIDE) / COARSE_BLOCK_SIDE;
    int *block_sums = memory_alloc(3 * blocks, sizeof *block_sums);
    double whole = 255.0 * 3 * (double)pixels_count(left);
    for (size_t y = 0, i = 0; y < left.size.height; y++)
        for (size_t x = 0; x < width; x++, i++) {
            int *sums = block_sums + 3 * (y / COARSE_BLOCK_SIDE * blocks_across + x / COARSE_BLOCK_SIDE);
            uint32_t largest = 0;
            for (int channel = 0; channel < 3; channel++) {
                int levels = left.rgba[i][channel] - right.rgba[i][channel];
                sums[channel] += levels;
                difference.mean += abs(levels);
                largest = MAX(largest, (uint32_t)abs(levels));
            }
            difference.pixels += largest > PIXEL_ROUNDING_LEVELS;
            difference.largest = MAX(difference.largest, largest);
        }
    difference.mean /= whole;
    for (size_t i = 0; i < 3 * blocks; i++)
        difference.coarse_mean += abs(block_sums[i]) / whole;
    free(block_sums);
    return difference;
}

static uint32_t number_in(const uint8_t *rgba) {
    return rgba[0] | (uint32_t)rgba[1] << 8 | (uint32_t)rgba[2] << 16 | (uint32_t)rgba[3] << 24;
}

void pixels_paint_view(Pixels pixels, View view) {
    static const uint8_t ramp[][3] = {{30, 40, 150},  {0, 170, 200}, {60, 200, 60},
                                      {250, 220, 40}, {230, 40, 30}, {255, 255, 255}};
    const size_t last = COUNT_OF(ramp) - 1;
    uint32_t highest = view == VIEW_OVERDRAW ? HOTTEST_OVERDRAW : 2;
    for (size_t i = 0; view == VIEW_ORDER && i < pixels_count(pixels); i++)
        highest = MAX(highest, number_in(pixels.rgba[i]));
    for (size_t i = 0; i < pixels_count(pixels); i++) {
        uint8_t *pixel = pixels.rgba[i];
        uint32_t number = MIN(number_in(pixel), highest);
        double along = number ? (number - 1.0) / (highest - 1.0) * (double)last : 0;
        size_t stop = MIN((size_t)along, last - 1);
        for (int channel = 0; channel < 3; channel++) {
            double level = ramp[stop][channel] +
                           (ramp[stop + 1][channel] - ramp[stop][channel]) * (along - (double)stop);
            pixel[channel] = number ? (uint8_t)level : 0;
        }
        pixel[3] = 255;
    }
}

size_t pixels_adopt_where_unlike(Pixels pixels, Pixels other, Pixels source) {
    size_t count = 0;
    for (size_t i = 0; i < pixels_count(pixels); i++) {
        bool unlike = false;
        for (int channel = 0; channel < 4; channel++)
            unlike |= abs(pixels.rgba[i][channel] - other.rgba[i][channel]) > PIXEL_ROUNDING_LEVELS;
        if (unlike)
            memcpy(pixels.rgba[i], source.rgba[i], sizeof *pixels.rgba);
        count += unlike;
    }
    return count;
}

static void append(void *context, void *bytes, int size) {
    Blob *blob = context;
    blob->bytes = memory_resize(blob->bytes, blob->size + (size_t)size, 1);
    memcpy((char *)blob->bytes + blob->size, bytes, (size_t)size);
    blob->size += (size_t)size;
}

Blob pixels_png(Pixels pixels) {
    Blob blob = {0};
    if (!stbi_write_png_to_func(append, &blob, (int)pixels.size.width, (int)pixels.size.height, 4,
                                pixels.rgba, 0))
        fatal("out of memory for the screenshot");
    return blob;
}

Blob pixels_thumbnail(Pixels pixels) {
    uint32_t step = (MAX(pixels.size.width, pixels.size.height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    uint32_t across = MIN(step, pixels.size.width), down = MIN(step, pixels.size.height);
    Pixels small = pixels_create((Size){pixels.size.width / across, pixels.size.height / down});
    for (size_t i = 0; i < pixels_count(small); i++) {
        size_t corner = i / small.size.width * down * pixels.size.width + i % small.size.width * across;
        uint32_t sums[4] = {0};
        for (size_t y = 0; y < down; y++)
            for (size_t x = 0; x < across; x++)
                for (int channel = 0; channel < 4; channel++)
                    sums[channel] += pixels.rgba[corner + y * pixels.size.width + x][channel];
        for (int channel = 0; channel < 4; channel++)
            small.rgba[i][channel] = (uint8_t)(sums[channel] / (across * down));
    }
    Blob blob = {0};
    stbi_write_jpg_to_func(append, &blob, (int)small.size.width, (int)small.size.height, 4, small.rgba,
                           THUMBNAIL_QUALITY);
    free(small.rgba);
    return blob;
}
