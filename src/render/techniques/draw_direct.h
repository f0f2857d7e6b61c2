// One vkCmdDrawIndexed for each draw.
#pragma once

#include "render/technique.h"

static inline const Draw *direct_draw(const Loop *loop, const Draw *draw, const Draw *end UNUSED) {
    const VkMultiDrawIndexedInfoEXT *mesh = &loop->meshes[key_mesh(draw->key)];
    vkCmdDrawIndexed(loop->commands, mesh->indexCount, draw->instances, mesh->firstIndex, mesh->vertexOffset,
                     loop->delivers ? 0 : draw->object);
    return draw + 1;
}

static const DrawTechnique draw_direct = {.draw = direct_draw};
