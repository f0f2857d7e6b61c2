#include "scene/atlas.h"

#include "base/random.h"

#include <stdbool.h>
#include <string.h>

AtlasPlace atlas_place(uint32_t tile, uint32_t level) {
    static const AtlasPlace in_cell[ATLAS_LEVELS] = {{0, 0, 32},  {32, 0, 16}, {32, 16, 8},
                                                     {40, 16, 4}, {44, 16, 4}, {40, 20, 4}};
    AtlasPlace place = in_cell[level < ATLAS_LEVELS ? level : ATLAS_LEVELS - 1];
    place.x += tile % ATLAS_COLUMNS * ATLAS_CELL_WIDTH;
    place.y += tile / ATLAS_COLUMNS * ATLAS_TILE_SIDE;
    return place;
}

static bool is_dark(uint32_t tile, uint32_t x, uint32_t y) {
    int dx = (int)x - 16, dy = (int)y - 16;
    switch (tile % 5) {
    case 0: // Checks.
        return (x ^ y) & 16;
    case 1: // Bricks.
        return y % 16 < 3 || (x + (y & 16)) % 32 < 3;
    case 2: // Dots.
        return dx * dx + dy * dy < 90;
    case 3: // Stripes.
        return (x + y) & 16;
    default: // Planks.
        return x % 16 < 3;
    }
}

static uint8_t *texel_at(uint8_t (*texels)[4], AtlasPlace place, uint32_t x, uint32_t y) {
    return texels[(place.y + y) * ATLAS_WIDTH + place.x + x];
}

static void paint_tile(uint8_t (*texels)[4], uint32_t tile) {
    Random random = {tile};
    uint32_t color[3];
    for (uint32_t channel = 0; channel < 3; channel++)
        color[channel] = channel == tile % 3 ? 245 : 70 + random_below(&random, 175);
    AtlasPlace place = atlas_place(tile, 0);
    for (uint32_t y = 0; y < place.side; y++)
        for (uint32_t x = 0; x < place.side; x++) {
            uint32_t brightness = (is_dark(tile, x, y) ? 130 : 232) + random_below(&random, 24);
            uint8_t *texel = texel_at(texels, place, x, y);
            for (int channel = 0; channel < 3; channel++)
                texel[channel] = (uint8_t)(color[channel] * brightness >> 8);
        }
}

static void shrink_tile(uint8_t (*texels)[4], uint32_t tile, uint32_t level) {
    AtlasPlace from = atlas_place(tile, level - 1), to = atlas_place(tile, level);
    for (uint32_t y = 0; y < to.side; y++)
        for (uint32_t x = 0; x < to.side; x++)
            for (int channel = 0; channel < 3; channel++) {
                uint32_t sum = 2;
                for (uint32_t i = 0; i < 4; i++)
                    sum += texel_at(texels, from, (2 * x + i % 2) & (from.side - 1),
                                    (2 * y + i / 2) & (from.side - 1))[channel];
                texel_at(texels, to, x, y)[channel] = (uint8_t)(sum / 4);
            }
}

void atlas_paint(uint8_t (*texels)[4]) {
    memset(texels, 255, sizeof *texels * ATLAS_WIDTH * ATLAS_HEIGHT);
    for (uint32_t tile = 0; tile < ATLAS_TILES; tile++) {
        paint_tile(texels, tile);
        for (uint32_t level = 1; level < ATLAS_LEVELS; level++)
            shrink_tile(texels, tile, level);
    }
}
