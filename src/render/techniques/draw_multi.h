// One vkCmdDrawMultiIndexedEXT for the neighbours of one state.
#pragma once

#include "render/technique.h"

// The least that maxMultiDrawCount may be.
enum { MULTI_DRAW_LIMIT = 1024 };

static void multi_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface_add_variant(interface, "MULTI");
}

// A multi-draw has one instance count and one first instance, to which the shader adds gl_DrawID. So it
// ends at a gap in the list of instances, which a segment leaves when none of its objects is drawn.
static inline const Draw *multi_draw(const Loop *loop, const Draw *first, const Draw *end) {
    VkMultiDrawIndexedInfoEXT ranges[MULTI_DRAW_LIMIT];
    uint32_t most = first->instances > 1 ? 1 : (uint32_t)MIN(end - first, MULTI_DRAW_LIMIT), count = 0;
    const StateKey mask = loop->state_mask | KEY_CALL, joining = first->key & loop->state_mask;
    const VkMultiDrawIndexedInfoEXT *meshes = loop->meshes;
    const int32_t first_offset = meshes[key_mesh(first->key)].vertexOffset;
    bool shares_offset = true;
    do {
        ranges[count] = meshes[key_mesh(first[count].key)];
        shares_offset &= ranges[count].vertexOffset == first_offset;
    } while (++count < most && (first[count].key & mask) == joining && first[count].instances == 1 &&
             first[count].object == first->object + count);
    // A driver that is given one offset for all need not set it for each draw.
    vkCmdDrawMultiIndexedEXT(loop->commands, count, ranges, first->instances, first->object, sizeof *ranges,
                             shares_offset ? &first_offset : NULL);
    return first + count;
}

static const DrawTechnique draw_multi = {
    {FEATURE(MULTI_DRAW), .describe = multi_describe},
    .draw = multi_draw,
};
