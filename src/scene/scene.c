#include "scene/scene.h"

#include "base/containers.h"
#include "scene/estimate.h"
#include "scene/placement.h"

#include <math.h>
#include <string.h>

// Depths are multiples of 2^-24, which both depth formats keep apart.
enum { DEPTH_STEPS = 1 << 24 };

// Independent streams of one seed, so that changing one option moves nothing else.
typedef enum { STREAM_MESHES, STREAM_STATES, STREAM_PLACES, STREAM_DEPTHS, STREAM_SHUFFLE } Stream;

typedef struct {
    Surface key;
    uint32_t value;
} SurfaceNumber;

typedef struct {
    Scene *scene;
    const Case *spec;
    SurfaceNumber *surface_numbers; // A hash map.
    uint32_t *depth_ranks;          // For each draw as it is made; 0 is the nearest.
    uint32_t made;
} Builder;

static Random stream(const Builder *builder, Stream which, uint32_t index) {
    return (Random){random_mix((uint64_t)builder->spec->options.seed << 32 | (uint64_t)which << 16 | index)};
}

static Surface surface_of(const Options *group, uint32_t shader) {
    return (Surface){
        .displacement = (float)group->displacement,
        .margin = (float)group->margin,
        .shader = shader,
        .blend = (uint8_t)group->blend,
        .depth_test = group->depth_test,
        .depth_write = group->depth_write == DEPTH_WRITE_ON,
        .alpha_test = group->alpha_test,
        .shader_depth = group->shader_depth,
        .uv = (uint8_t)group->uv,
        .precision = (uint8_t)group->precision,
        .tessellation = (uint8_t)group->tessellation,
    };
}

static StateKey pipeline_key(Builder *builder, Surface surface) {
    ptrdiff_t found = hmgeti(builder->surface_numbers, surface);
    uint32_t number =
        found < 0 ? (uint32_t)arrlenu(builder->scene->surfaces) : builder->surface_numbers[found].value;
    if (found < 0) {
        hmput(builder->surface_numbers, surface, number);
        arrput(builder->scene->surfaces, surface);
    }
    return (StateKey)number << KEY_PIPELINE_SHIFT | (StateKey)surface.blend << KEY_BLEND_SHIFT |
           (surface.depth_test ? KEY_DEPTH_TEST : 0) | (surface.depth_write ? KEY_DEPTH_WRITE : 0);
}

static void add_mesh(Scene *scene, const Options *group, MeshShape shape) {
    uint32_t enough = estimate_detail(group, shape.vertices);
    if (enough < shape.vertices) {
        shape.vertices = enough;
        shape.triangles = mesh_triangles(shape.vertices);
    }
    arrput(scene->meshes, shape);
}

// The instances of a listed draw are copies of one object, so they look alike however constants reach them.
static void add_draw(Builder *builder, uint32_t position, Draw draw, Placer *placer) {
    Scene *scene = builder->scene;
    scene->draws[position] = draw;
    uint32_t material = key_material(draw.key);
    scene->material_used[material] = true;
    scene->material_limit = MAX(scene->material_limit, material + 1);

    ObjectConstants object = {.material = material};
    uint32_t depth_step = (DEPTH_STEPS - 1) / (scene->draw_count + 1);
    float depth = (float)((builder->depth_ranks[builder->made++] + 1) * depth_step) / DEPTH_STEPS;
    bool moves =
        placer_next(placer, mesh_is_flat(scene->meshes[key_mesh(draw.key)].vertices), depth, &object);
    scene->varies |= object.leaves_at <= 1;
    for (uint32_t i = draw.object; i < draw.object + draw.instances; i++) {
        ObjectConstants *stored = scene_object(scene, i);
        *stored = object;
        memset(stored + 1, 0, scene->constant_bytes - sizeof object);
    }
    if (moves) {
        Mover mover = {.object = draw.object, .instances = draw.instances};
        memcpy(mover.rest, object.rows, sizeof mover.rest);
        arrput(scene->movers, mover);
    }
}

static uint32_t add_group_meshes(Builder *builder, uint32_t index) {
    const Options *group = &builder->spec->groups[index].options;
    Random random = stream(builder, STREAM_MESHES, index);
    uint32_t first = (uint32_t)arrlenu(builder->scene->meshes);
    for (uint32_t i = 0; i < MIN(group->meshes, group->draws); i++) {
        uint32_t vertices =
            group->vertices.low + random_below(&random, group->vertices.high - group->vertices.low + 1);
        add_mesh(builder->scene, group,
                 (MeshShape){vertices, mesh_triangles(vertices), (uint32_t)random_next(&random)});
    }
    return first;
}

// `positions` says where each of the group's draws goes.
static void add_group(Builder *builder, uint32_t index, const uint32_t *positions) {
    const Options *group = &builder->spec->groups[index].options;
    uint32_t first_mesh = add_group_meshes(builder, index);
    Random random = stream(builder, STREAM_STATES, index);
    Placer placer;
    placer_init(&placer, group, group->draws, stream(builder, STREAM_PLACES, index).state);
    // Filled at first use, so that the scene has no pipeline that it does not draw with.
    const StateKey unknown = ~(StateKey)0;
    StateKey *pipelines =
        memset(memory_alloc(group->shaders, sizeof unknown), 0xff, group->shaders * sizeof unknown);
    StateKey state = 0;
    for (uint32_t i = 0; i < group->draws; i++) {
        if (i % group->batch == 0) {
            uint32_t batch = i / group->batch;
            uint32_t shader = group->pattern == PATTERN_SHADER ? batch % group->shaders : 0;
            uint32_t material = group->pattern == PATTERN_SAME ? 0 : batch % group->materials;
            if (group->pattern == PATTERN_RANDOM) {
                shader = random_below(&random, group->shaders);
                material = random_below(&random, group->materials);
            }
            if (pipelines[shader] == unknown)
                pipelines[shader] = pipeline_key(builder, surface_of(group, group->first_shader + shader));
            state = pipelines[shader] | (StateKey)(group->first_material + material) << KEY_MATERIAL_SHIFT;
        }
        add_draw(builder, positions[i], (Draw){state | (first_mesh + i % group->meshes), positions[i], 1},
                 &placer);
    }
    free(pipelines);
}

// Draws are made group by group; a layer's share one stretch of depth, shuffled.
static void rank_depths(Builder *builder) {
    const Case *spec = builder->spec;
    uint32_t *order = memory_alloc(builder->scene->draw_count, sizeof *order), nearer = 0;
    for (uint32_t layer = LIMIT_LAYERS; layer-- > 0;) {
        uint32_t count = 0;
        for (uint32_t g = 0; g < spec->group_count; g++)
            count += spec->groups[g].options.layer == layer ? spec->groups[g].options.draws : 0;
        Random random = stream(builder, STREAM_DEPTHS, layer);
        random_order(&random, order, count);
        const uint32_t *next = order;
        uint32_t *rank = builder->depth_ranks;
        for (uint32_t g = 0; g < spec->group_count; rank += spec->groups[g++].options.draws)
            for (uint32_t i = 0; spec->groups[g].options.layer == layer && i < spec->groups[g].options.draws;
                 i++)
                rank[i] = nearer + *next++;
        nearer += count;
    }
    free(order);
}

static void add_groups(Builder *builder) {
    const Case *spec = builder->spec;
    uint32_t opaque = 0, total = builder->scene->draw_count;
    for (uint32_t g = 0; g < spec->group_count; g++)
        opaque += spec->groups[g].options.blend == BLEND_OPAQUE ? spec->groups[g].options.draws : 0;
    uint32_t *positions = memory_alloc(total, sizeof *positions);
    for (uint32_t i = 0; i < total; i++)
        positions[i] = i;
    Random random = stream(builder, STREAM_SHUFFLE, 0);
    if (spec->options.shuffle)
        random_order(&random, positions, opaque);
    rank_depths(builder);
    uint32_t next_opaque = 0, next_blended = opaque;
    for (uint32_t g = 0; g < spec->group_count; g++) {
        uint32_t *next = spec->groups[g].options.blend == BLEND_OPAQUE ? &next_opaque : &next_blended;
        add_group(builder, g, positions + *next);
        *next += spec->groups[g].options.draws;
    }
    free(positions);
}

static void add_list(Builder *builder) {
    const DrawList *list = builder->spec->list;
    const Options *group = &builder->spec->groups[0].options;
    Random random = stream(builder, STREAM_MESHES, 0);
    for (uint32_t i = 0; i < list->mesh_count; i++) {
        uint32_t triangles = list->mesh_triangles[i];
        add_mesh(builder->scene, group,
                 (MeshShape){mesh_vertices_for(triangles), triangles, (uint32_t)random_next(&random)});
    }
    random = stream(builder, STREAM_DEPTHS, 0);
    random_order(&random, builder->depth_ranks, list->draw_count);
    Placer placer;
    placer_init(&placer, group, list->draw_count, stream(builder, STREAM_PLACES, 0).state);
    for (uint32_t i = 0, object = 0; i < list->draw_count; object += list->draws[i++].instances) {
        const ListedDraw *listed = &list->draws[i];
        Surface surface = surface_of(group, listed->shader);
        surface.blend = listed->blend;
        surface.depth_test = listed->depth_test;
        surface.depth_write = listed->depth_write;
        StateKey key =
            pipeline_key(builder, surface) | (StateKey)listed->material << KEY_MATERIAL_SHIFT | listed->mesh;
        add_draw(builder, i, (Draw){key, object, listed->instances}, &placer);
    }
}

static void find_segments(Scene *scene, const DrawList *list) {
    Segment *last = NULL;
    for (uint32_t i = 0; i < scene->draw_count; i++) {
        StateKey state = scene->draws[i].key & (KEY_BLEND | KEY_DEPTH);
        // A list has its blended draws where their program put them.
        SegmentKind kind = state == (KEY_DEPTH_TEST | KEY_DEPTH_WRITE) ? SEGMENT_FREE
                           : (state & KEY_BLEND) && !list              ? SEGMENT_BLENDED
                                                                       : SEGMENT_FIXED;
        uint32_t pass = list ? list->draws[i].pass : 0;
        if (!last || last->kind != kind || last->pass != pass) {
            arrput(scene->segments, ((Segment){.first = i, .pass = pass, .kind = kind}));
            last = &arrlast(scene->segments);
        }
        last->count++;
        scene->pass_count = pass + 1;
    }
}

Scene *scene_create(const Case *spec) {
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->object_count = spec->options.draws;
    scene->draw_count = spec->list ? spec->list->draw_count : spec->options.draws;
    scene->constant_bytes = spec->options.constant_bytes;
    scene->size = spec->options.size;
    scene->draws = memory_alloc_aligned(scene->draw_count, sizeof(Draw));
    scene->constants = memory_alloc_aligned(scene->object_count, scene->constant_bytes);

    Builder builder = {
        .scene = scene, .spec = spec, .depth_ranks = memory_alloc(scene->draw_count, sizeof(uint32_t))};
    if (spec->list)
        add_list(&builder);
    else
        add_groups(&builder);
    find_segments(scene, spec->list);
    hmfree(builder.surface_numbers);
    free(builder.depth_ranks);
    return scene;
}

uint32_t *scene_find_stand_ins(const Scene *scene, bool (*are_alike)(const Surface *, const Surface *)) {
    const Surface *surfaces = scene->surfaces;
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

void scene_destroy(Scene *scene) {
    free(scene->draws);
    free(scene->constants);
    arrfree(scene->segments);
    arrfree(scene->surfaces);
    arrfree(scene->meshes);
    arrfree(scene->movers);
    free(scene);
}
