// A material's texture is one tile of the atlas, repeated, in any format.
#pragma once

#include "options/options.h"

#include <stddef.h>

typedef struct {
    TextureFormat format;
    uint8_t *blocks; // The whole atlas. In RGBA8 a block is one texel.
} TextureSource;

void texture_source_init(TextureSource *source, TextureFormat format);
void texture_source_finish(TextureSource *source);

uint32_t texture_level_count(const Options *options);
size_t texture_level_bytes(TextureFormat format, uint32_t side);
// With all its levels.
size_t texture_bytes(const Options *options);

// Fills texture_level_bytes() for a level whose side is `side`.
void texture_fill(const TextureSource *source, uint32_t material, uint32_t level, uint32_t side,
                  uint8_t *out);
