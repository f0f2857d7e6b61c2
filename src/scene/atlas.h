// The source of all textures: small painted tiles with their mip levels, side by side in one picture.
// scripts/encode-atlas compresses that picture into assets/.
#pragma once

#include <stdint.h>

enum {
    ATLAS_TILES = 64,
    ATLAS_TILE_SIDE = 32,
    ATLAS_LEVELS = 6,
    ATLAS_COLUMNS = 8,
    ATLAS_CELL_WIDTH = ATLAS_TILE_SIDE * 3 / 2,
    ATLAS_WIDTH = ATLAS_COLUMNS * ATLAS_CELL_WIDTH,
    ATLAS_HEIGHT = ATLAS_TILES / ATLAS_COLUMNS * ATLAS_TILE_SIDE,
    ATLAS_BLOCK_SIDE = 4, // Of every compressed format in use.
};

// A square of whole blocks. A level that is smaller than a block is repeated to fill one.
typedef struct {
    uint32_t x, y, side;
} AtlasPlace;

AtlasPlace atlas_place(uint32_t tile, uint32_t level);

// Fills ATLAS_WIDTH * ATLAS_HEIGHT RGBA texels.
void atlas_paint(uint8_t (*texels)[4]);
