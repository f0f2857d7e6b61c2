#include "scene/surface.h"

#include "base/containers.h"

StateKey surface_key(const Surface *surface, uint32_t number) {
    return (StateKey)number << KEY_PIPELINE_SHIFT | (StateKey)surface->blend << KEY_BLEND_SHIFT |
           (surface->depth_test ? KEY_DEPTH_TEST : 0) | (surface->depth_write ? KEY_DEPTH_WRITE : 0);
}

// Without an alpha test, only the shape decides what a surface adds to the depth buffer.
bool surfaces_have_same_depth(const Surface *one, const Surface *other) {
    return !one->alpha_test && !other->alpha_test && one->blend == other->blend &&
           one->is_shadow == other->is_shadow && one->tessellation == other->tessellation &&
           one->displacement == other->displacement && one->margin == other->margin;
}

uint32_t *surfaces_find_stand_ins(const Surface *surfaces,
                                  bool (*are_alike)(const Surface *, const Surface *)) {
    uint32_t *stand_ins = NULL, *firsts = NULL;
    for (uint32_t i = 0; i < arrlenu(surfaces); i++) {
        size_t kind = 0;
        while (kind < arrlenu(firsts) && !are_alike(&surfaces[firsts[kind]], &surfaces[i]))
            kind++;
        if (kind == arrlenu(firsts))
            arrput(firsts, i);
        arrput(stand_ins, firsts[kind]);
    }
    arrfree(firsts);
    return stand_ins;
}
