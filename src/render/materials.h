// Each material's texture. They are kept while format, size and levels stay the same.
#pragma once

#include "gpu/transfer.h"
#include "scene/scene.h"
#include "scene/texture.h"

typedef struct {
    Scope scope;
    TextureSource source;
    Image textures[LIMIT_MATERIALS]; // Null until a scene uses the material.
} Materials;

void materials_prepare(Materials *materials, Transfer *transfer, const Scene *scene, const Options *options);
// For an array of all the scene's textures, where every entry has to be valid, used or not.
Image materials_texture(const Materials *materials, const Scene *scene, uint32_t material);
void materials_finish(Materials *materials);
