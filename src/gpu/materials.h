// Each material's texture and descriptor set. They are kept while format, size and levels stay the same.
#pragma once

#include "gpu/layouts.h"
#include "gpu/transfer.h"
#include "scene/scene.h"
#include "scene/texture.h"

typedef struct {
    Scope scope;
    TextureSource source;
    VkImageView views[LIMIT_MATERIALS]; // Null until a scene uses the material.
    VkDescriptorSet sets[LIMIT_MATERIALS];
} Materials;

void materials_prepare(Materials *materials, Transfer *transfer, const Layouts *layouts, const Scene *scene,
                       const Options *options);
// One set, owned by `scope`, that holds all the scene's textures.
VkDescriptorSet materials_bindless_set(const Materials *materials, Scope *scope, const SetLayout *layout,
                                       const Scene *scene);
void materials_finish(Materials *materials);
