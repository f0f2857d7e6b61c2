#include "scene/texture.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "scene/atlas.h"

#include <stb/stb_dxt.h>
#include <stdlib.h>
#include <string.h>

// Both the PKM and the .astc file put this many bytes before their rows of blocks.
enum { ENCODED_HEADER_BYTES = 16 };

static const struct {
    uint32_t block_side, block_bytes;
    const char *encoded;
} formats[] = {
    [TEXTURE_RGBA8] = {1, 4, NULL},
    [TEXTURE_BC1] = {ATLAS_BLOCK_SIDE, 8, NULL},
    [TEXTURE_ETC2] = {ATLAS_BLOCK_SIDE, 8, "assets/atlas.pkm"}, // ETC1, which is valid ETC2.
    [TEXTURE_ASTC] = {ATLAS_BLOCK_SIDE, 16, "assets/atlas.astc"},
};

static uint8_t *encode_bc1(uint8_t (*texels)[4]) {
    size_t block_bytes = formats[TEXTURE_BC1].block_bytes;
    uint8_t *blocks = memory_alloc(ATLAS_WIDTH * ATLAS_HEIGHT / 16, block_bytes), *next = blocks;
    for (uint32_t y = 0; y < ATLAS_HEIGHT; y += ATLAS_BLOCK_SIDE)
        for (uint32_t x = 0; x < ATLAS_WIDTH; x += ATLAS_BLOCK_SIDE, next += block_bytes) {
            uint8_t block[ATLAS_BLOCK_SIDE][ATLAS_BLOCK_SIDE * 4];
            for (uint32_t row = 0; row < ATLAS_BLOCK_SIDE; row++)
                memcpy(block[row], texels + (y + row) * ATLAS_WIDTH + x, sizeof block[row]);
            stb_compress_dxt_block(next, (uint8_t *)block, 0, STB_DXT_NORMAL);
        }
    return blocks;
}

void texture_source_init(TextureSource *source, TextureFormat format) {
    source->format = format;
    if (formats[format].encoded) {
        const EmbeddedFile *file = embedded_find(formats[format].encoded);
        source->blocks =
            memory_copy(file->bytes + ENCODED_HEADER_BYTES, file->size - ENCODED_HEADER_BYTES, 1);
        return;
    }
    uint8_t(*texels)[4] = memory_alloc(ATLAS_WIDTH * ATLAS_HEIGHT, sizeof *texels);
    atlas_paint(texels);
    source->blocks = (uint8_t *)texels;
    if (format == TEXTURE_BC1) {
        source->blocks = encode_bc1(texels);
        free(texels);
    }
}

void texture_source_finish(TextureSource *source) {
    free(source->blocks);
    source->blocks = NULL;
}

uint32_t texture_level_count(const Options *options) {
    return options->mipmaps ? (uint32_t)__builtin_ctz(options->texture_size) + 1 : 1;
}

static size_t blocks_across(TextureFormat format, uint32_t side) {
    return MAX(side / formats[format].block_side, 1);
}

size_t texture_level_bytes(TextureFormat format, uint32_t side) {
    return blocks_across(format, side) * blocks_across(format, side) * formats[format].block_bytes;
}

size_t texture_bytes(const Options *options) {
    size_t bytes = 0;
    for (uint32_t level = 0; level < texture_level_count(options); level++)
        bytes += texture_level_bytes(options->texture_format, options->texture_size >> level);
    return bytes;
}

void texture_fill(const TextureSource *source, uint32_t material, uint32_t level, uint32_t side,
                  uint8_t *out) {
    size_t block_side = formats[source->format].block_side, block_bytes = formats[source->format].block_bytes;
    AtlasPlace place = atlas_place(material % ATLAS_TILES, level);
    size_t blocks = blocks_across(source->format, side), tile_blocks = MIN(place.side / block_side, blocks);
    size_t atlas_row_bytes = ATLAS_WIDTH / block_side * block_bytes,
           tile_row_bytes = tile_blocks * block_bytes;
    const uint8_t *tile =
        source->blocks + place.y / block_side * atlas_row_bytes + place.x / block_side * block_bytes;
    for (size_t y = 0; y < blocks; y++)
        for (size_t x = 0; x < blocks; x += tile_blocks, out += tile_row_bytes)
            memcpy(out, tile + y % tile_blocks * atlas_row_bytes, tile_row_bytes);
}
