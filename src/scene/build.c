#include "scene/build.h"

#include "base/containers.h"
#include "scene/deal.h"
#include "scene/estimate.h"
#include "scene/placement.h"
#include "scene/segments.h"

#include <math.h>
#include <string.h>

// Depths are multiples of 2^-24, which both depth formats keep apart.
enum { DEPTH_STEPS = 1 << 24 };

// Independent streams of one seed, so that changing one option moves nothing else.
typedef enum { STREAM_MESHES, STREAM_STATES, STREAM_PLACES, STREAM_DEPTHS, STREAM_SHUFFLE } RandomStream;

typedef struct {
    Surface key;
    uint32_t value;
} SurfaceNumber;

typedef struct {
    Scene *scene;
    const Case *spec;
    SurfaceNumber *surface_numbers; // A hash map.
    uint32_t *depth_ranks;          // For each draw as it is made; 0 is the nearest.
    uint8_t *methods;               // For each draw, in the order of drawing.
    uint32_t made;
} Builder;

static Random stream(const Builder *builder, RandomStream which, uint32_t index) {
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
    return surface_key(&surface, number);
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
static void add_draw(Builder *builder, uint32_t position, Draw draw, Placer *placer, bool turns_left) {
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
        Mover mover = {.object = draw.object, .instances = draw.instances, .turns_left = turns_left};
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

// `positions` says where each of the group's draws would go if all had one method. `places`, unless it is
// NULL, says where each position then moves to.
static void add_group(Builder *builder, uint32_t index, const uint32_t *positions, const uint32_t *places) {
    const Options *group = &builder->spec->groups[index].options;
    uint32_t first_mesh = add_group_meshes(builder, index);
    Dealer dealer = dealer_start(group, stream(builder, STREAM_STATES, index));
    Placer placer;
    placer_init(&placer, group, group->draws, stream(builder, STREAM_PLACES, index).state);
    // Filled at first use, so that the scene has no pipeline that it does not draw with.
    const StateKey unknown = ~(StateKey)0;
    StateKey *pipelines =
        memset(memory_alloc(group->shaders, sizeof unknown), 0xff, group->shaders * sizeof unknown);
    for (uint32_t i = 0; i < group->draws; i++) {
        Look look = dealer_next(&dealer);
        if (pipelines[look.shader] == unknown)
            pipelines[look.shader] =
                pipeline_key(builder, surface_of(group, group->first_shader + look.shader));
        StateKey key = pipelines[look.shader] |
                       (StateKey)(group->first_material + look.material) << KEY_MATERIAL_SHIFT |
                       (first_mesh + look.mesh);
        uint32_t place = places ? places[positions[i]] : positions[i];
        builder->methods[place] = (uint8_t)group->method;
        add_draw(builder, place, (Draw){key, place, 1}, &placer, positions[i] % 2);
    }
    free(pipelines);
    dealer_finish(&dealer);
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

// Brings the draws of each method together, in the order that they have. Gives each position's new
// place.
static uint32_t *gather_methods(const Case *spec, const uint32_t *positions, uint32_t opaque) {
    uint32_t *places = memory_alloc(opaque, sizeof *places), starts[METHOD_COUNT + 1] = {0};
    for (const Group *group = spec->groups; group < spec->groups + spec->group_count; group++)
        for (uint32_t i = 0; group->options.blend == BLEND_OPAQUE && i < group->options.draws; i++) {
            places[*positions++] = group->options.method;
            starts[group->options.method + 1]++;
        }
    for (Method method = 1; method < METHOD_COUNT; method++)
        starts[method] += starts[method - 1];
    for (uint32_t i = 0; i < opaque; i++)
        places[i] = starts[places[i]]++;
    return places;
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
    uint32_t *places =
        case_contents(spec).opaque_without_depth ? NULL : gather_methods(spec, positions, opaque);
    rank_depths(builder);
    uint32_t next_opaque = 0, next_blended = opaque;
    for (uint32_t g = 0; g < spec->group_count; g++) {
        bool is_opaque = spec->groups[g].options.blend == BLEND_OPAQUE;
        uint32_t *next = is_opaque ? &next_opaque : &next_blended;
        add_group(builder, g, positions + *next, is_opaque ? places : NULL);
        *next += spec->groups[g].options.draws;
    }
    free(places);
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
    memset(builder->methods, (int)group->method, list->draw_count);
    bool marks_calls = false;
    for (uint32_t i = 0; i < list->draw_count; i++)
        marks_calls |= list->draws[i].joins;
    for (uint32_t i = 0, object = 0; i < list->draw_count; object += list->draws[i++].instances) {
        const ListedDraw *listed = &list->draws[i];
        Surface surface = surface_of(group, listed->shader);
        surface.blend = listed->blend;
        surface.depth_test = listed->depth_test;
        surface.depth_write = listed->depth_write;
        StateKey key =
            pipeline_key(builder, surface) | (StateKey)listed->material << KEY_MATERIAL_SHIFT | listed->mesh;
        key |= marks_calls && !listed->joins ? KEY_CALL : 0;
        add_draw(builder, i, (Draw){key, object, listed->instances}, &placer, object % 2);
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

    Builder builder = {.scene = scene,
                       .spec = spec,
                       .depth_ranks = memory_alloc(scene->draw_count, sizeof(uint32_t)),
                       .methods = memory_alloc(scene->draw_count, 1)};
    if (spec->list)
        add_list(&builder);
    else
        add_groups(&builder);
    segments_arrange(scene, spec, builder.methods);
    free(builder.methods);
    hmfree(builder.surface_numbers);
    free(builder.depth_ranks);
    return scene;
}

void scene_destroy(Scene *scene) {
    memory_free_aligned(scene->draws);
    memory_free_aligned(scene->constants);
    arrfree(scene->segments);
    arrfree(scene->parts);
    arrfree(scene->surfaces);
    arrfree(scene->meshes);
    arrfree(scene->movers);
    free(scene);
}
