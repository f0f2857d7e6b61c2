// One call for each draw.
#pragma once

#include "render/technique.h"

static inline const Draw *direct_draw(const Loop *loop, const Draw *draw, const Draw *end UNUSED) {
    loop_draw(loop, &loop->meshes[key_mesh(draw->key)], draw->instances, loop->delivers ? 0 : draw->object);
    return draw + 1;
}

static const DrawTechnique draw_direct = {.draw = direct_draw};
