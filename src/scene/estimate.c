#include "scene/estimate.h"

#include "base/memory.h"
#include "scene/deal.h"
#include "scene/mesh.h"

#include <math.h>
#include <stdlib.h>

// A mesh gets one vertex for this many pixels, but stays a recognisable solid.
enum { LOD_PIXELS_PER_VERTEX = 32, LOD_FEWEST_VERTICES = 42 };

uint32_t estimate_detail(const Options *group, uint32_t vertices) {
    double pixels = group->coverage * group->size.width * group->size.height * group->stretch;
    return group->lod ? (uint32_t)MIN(MAX(pixels / LOD_PIXELS_PER_VERTEX, LOD_FEWEST_VERTICES), vertices)
                      : vertices;
}

static void note_mesh(SceneEstimate *estimate, double instances, double triangles) {
    estimate->most_instances = MAX(estimate->most_instances, instances);
    estimate->most_triangles = MAX(estimate->most_triangles, instances * triangles);
}

static void estimate_list(const DrawList *list, const Options *group, SceneEstimate *estimate) {
    for (uint32_t i = 0; i < list->mesh_count; i++)
        estimate->mesh_vertices += mesh_vertices_for(list->mesh_triangles[i]);
    double *instances = memory_alloc(list->mesh_count, sizeof *instances);
    // A bit for each state of blending and depth.
    uint16_t *states = memory_alloc(LIMIT_SHADERS, sizeof *states);
    for (uint32_t i = 0; i < list->draw_count; i++) {
        const ListedDraw *draw = &list->draws[i];
        uint16_t state = (uint16_t)(1U << (4 * draw->blend + 2 * draw->depth_test + draw->depth_write));
        estimate->programs += !(states[draw->shader] & state);
        states[draw->shader] |= state;
        estimate->lists_instances |= draw->instances > 1;
        instances[draw->mesh] += draw->instances;
        note_mesh(estimate, instances[draw->mesh], list->mesh_triangles[draw->mesh]);
        estimate->triangles +=
            mesh_tessellated((double)list->mesh_triangles[draw->mesh] * draw->instances, group->tessellation);
        estimate->material_limit = MAX(estimate->material_limit, draw->material + 1U);
    }
    free(states);
    free(instances);
    estimate->materials = MIN(estimate->material_limit, list->draw_count);
    estimate->batches = list->draw_count;
}

// The most objects of a group that have one state. A random pattern could give it to all.
static double most_of_one_state(const Options *group, uint32_t runs) {
    uint32_t materials = group->bindless ? 1 : group->materials;
    uint32_t cycle = group->pattern == PATTERN_SHADER     ? MAX(group->shaders, materials)
                     : group->pattern == PATTERN_MATERIAL ? materials
                                                          : 1;
    return ceil((double)runs / cycle) * group->batch;
}

static void estimate_group(const Options *group, SceneEstimate *estimate) {
    uint32_t vertices = estimate_detail(group, (group->vertices.low + group->vertices.high) / 2);
    uint32_t runs = (group->draws + group->batch - 1) / group->batch;
    uint32_t materials = group->pattern == PATTERN_SAME ? 1 : MIN(group->materials, runs);
    uint32_t span = group->pattern == PATTERN_RANDOM ? group->materials : materials;
    bool changes_shader = group->pattern != PATTERN_SAME && group->pattern != PATTERN_MATERIAL;
    double programs = changes_shader ? MIN(group->shaders, runs) : 1;
    double states_of_a_mesh = programs * (group->bindless ? 1 : span);
    double most_instances = MIN(ceil((double)group->draws / group->meshes), most_of_one_state(group, runs));
    if (group->pattern == PATTERN_ASSETS) {
        span = group->materials;
        states_of_a_mesh = 1;
        most_instances = ceil(runs * deal_commonest_share(group)) * group->batch;
    }
    estimate->programs += programs;
    estimate->batches += MIN(states_of_a_mesh * group->meshes, group->draws);
    // A shadow view merges a mesh's objects whatever their material.
    if (group->shadows)
        most_instances = MAX(most_instances, ceil((double)group->draws / group->meshes));
    note_mesh(estimate, most_instances, mesh_triangles(estimate_detail(group, group->vertices.high)));
    estimate->mesh_vertices += (double)vertices * MIN(group->meshes, group->draws);
    estimate->triangles +=
        mesh_tessellated((double)mesh_triangles(vertices) * group->draws, group->tessellation);
    estimate->material_limit = MAX(estimate->material_limit, group->first_material + span);
    estimate->materials = MIN(estimate->materials + materials, estimate->material_limit);
}

SceneEstimate scene_estimate(const Case *spec) {
    SceneEstimate estimate = {0};
    for (uint32_t g = 0; g < spec->group_count; g++) {
        const Options *group = &spec->groups[g].options;
        if (spec->list)
            estimate_list(spec->list, group, &estimate);
        else
            estimate_group(group, &estimate);
        double cover = MIN(group->coverage * group->margin * group->margin, 1);
        estimate.fragments += cover * group->draws * group->visible * group->size.width * group->size.height;
    }
    // At most, every object and surface casts a shadow.
    uint32_t views = 1 + spec->options.shadows;
    estimate.programs *= MIN(views, 2);
    estimate.batches *= views;
    estimate.triangles *= views;
    return estimate;
}
