#include "scene/segments.h"

#include "base/containers.h"

static const StateKey NO_KEY = ~(StateKey)0;

// A list has its blended draws where their program put them.
static SegmentKind kind_of(StateKey key, bool is_listed) {
    StateKey state = key & (KEY_BLEND | KEY_DEPTH);
    return state == (KEY_DEPTH_TEST | KEY_DEPTH_WRITE) ? SEGMENT_FREE
           : (state & KEY_BLEND) && !is_listed         ? SEGMENT_BLENDED
                                                       : SEGMENT_FIXED;
}

static void append(Scene *scene, Draw draw, Part part, SegmentKind kind) {
    if (!scene->parts || arrlast(scene->parts).pass != part.pass ||
        arrlast(scene->parts).method != part.method)
        arrput(scene->parts, part);
    Segment next = {.first = scene->draw_count,
                    .part = (uint32_t)arrlenu(scene->parts) - 1,
                    .first_instance = scene->instance_count,
                    .kind = kind};
    if (!scene->segments || arrlast(scene->segments).part != next.part ||
        arrlast(scene->segments).kind != kind)
        arrput(scene->segments, next);
    arrlast(scene->segments).count++;
    scene->draws[scene->draw_count++] = draw;
    scene->instance_count += draw.instances;
}

// Makes the surfaces of the shadow views as they are first needed.
typedef struct {
    uint32_t *stand_ins;
    StateKey *keys; // By stand-in.
    StateKey any_material;
} Casters;

// Only an alpha test would read a material.
static Draw cast_shadow(Scene *scene, Casters *casters, Draw draw) {
    uint32_t stand_in = casters->stand_ins[key_pipeline(draw.key)];
    Surface own = scene->surfaces[stand_in];
    if (casters->keys[stand_in] == NO_KEY) {
        Surface shadow = {own.displacement,
                          own.margin,
                          own.alpha_test ? own.shader : 0,
                          .is_shadow = true,
                          .depth_test = true,
                          .depth_write = true,
                          .alpha_test = own.alpha_test,
                          .tessellation = own.tessellation};
        casters->keys[stand_in] = surface_key(&shadow, (uint32_t)arrlenu(scene->surfaces));
        arrput(scene->surfaces, shadow);
    }
    draw.key = casters->keys[stand_in] | (own.alpha_test ? draw.key & KEY_MATERIAL : casters->any_material) |
               (draw.key & KEY_MESH);
    return draw;
}

static void add_shadow_views(Scene *scene, const Draw *draws, uint32_t count, const uint8_t *methods) {
    Casters casters = {surfaces_find_stand_ins(scene->surfaces, surfaces_have_same_depth),
                       memory_alloc(arrlenu(scene->surfaces), sizeof(StateKey)), draws->key & KEY_MATERIAL};
    for (size_t i = 0; i < arrlenu(scene->surfaces); i++)
        casters.keys[i] = NO_KEY;
    for (uint32_t view = 0; view < scene->shadow_views; view++) {
        Part part = {.pass = view};
        size_t earlier_parts = arrlenu(scene->parts);
        for (uint32_t i = 0; i < count; i++) {
            part.method = methods[i];
            if (kind_of(draws[i].key, false) == SEGMENT_FREE)
                append(scene, cast_shadow(scene, &casters, draws[i]), part, SEGMENT_FREE);
        }
        // A view in which nothing casts a shadow is still cleared.
        if (arrlenu(scene->parts) == earlier_parts)
            arrput(scene->parts, part);
    }
    arrfree(casters.stand_ins);
    free(casters.keys);
}

void segments_arrange(Scene *scene, const Case *spec, const uint8_t *methods) {
    Draw *draws = scene->draws;
    uint32_t count = scene->draw_count, views = scene->shadow_views = spec->options.shadows;
    scene->draw_count = 0;
    if (views) {
        scene->draws = memory_alloc_aligned((size_t)count * (views + 1), sizeof(Draw));
        add_shadow_views(scene, draws, count, methods);
    }
    for (uint32_t i = 0; i < count; i++)
        append(scene, draws[i],
               (Part){views + (spec->list ? spec->list->draws[i].pass : 0U), .method = methods[i]},
               kind_of(draws[i].key, spec->list));
    if (views)
        memory_free_aligned(draws);
    scene->pass_count = arrlast(scene->parts).pass + 1;
    CaseContents contents = case_contents(spec);
    for (Part *part = scene->parts; part < scene->parts + arrlenu(scene->parts); part++)
        part->is_kept = contents_mix_methods(&contents) && method_traits(part->method) & TRAIT_REPLAYS;
}
