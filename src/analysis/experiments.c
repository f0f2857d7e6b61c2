#include "analysis/experiments.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/draw_list.h"
#include "options/sweep.h"

#include <math.h>

enum { CUT_PIXELS = 1, CUT_MESHES = 2, CUT_TEXTURES = 4, CUT_COVER = 8, CUT_STATE = 16, CUT_OBJECTS = 32 };
enum { CUT_WRITES = 64, CUT_TRANSFERS = 128 };
// A list has stand-ins for all else.
enum { CUTS_OF_A_LIST = CUT_STATE | CUT_WRITES | CUT_TRANSFERS };
enum { CUT_TO_CALLS = CUT_PIXELS | CUT_MESHES | CUT_TEXTURES };
enum { SIDE_DIVISOR = 8, QUAD_VERTICES = 4, SMALLEST_TEXTURE = 32, LARGEST_COVERAGE = 4 };

const ExperimentInfo experiment_table[EXPERIMENT_COUNT] = {
    [EXPERIMENT_WHOLE] = {"whole", "the frame as it is", 0},
    [EXPERIMENT_RESOLUTION] = {"resolution", "1/64 of the pixels", CUT_PIXELS},
    [EXPERIMENT_GEOMETRY] = {"geometry", "every mesh a quad", CUT_MESHES},
    [EXPERIMENT_TEXTURES] = {"textures", "32x32 textures", CUT_TEXTURES},
    [EXPERIMENT_TRANSPARENT] = {"transparent", "1/64 of the transparent cover", CUT_COVER},
    [EXPERIMENT_STATE] = {"state", "no state changes", CUT_STATE},
    [EXPERIMENT_MERGED] = {"merged", "no state changes, 4 objects as 1", CUT_STATE | CUT_OBJECTS},
    [EXPERIMENT_CALLS] = {"calls", "only draws and state changes", CUT_TO_CALLS},
    [EXPERIMENT_DRAWS] = {"draws", "only draws", CUT_TO_CALLS | CUT_STATE},
    [EXPERIMENT_DESCRIPTORS] = {"descriptors", "no descriptor writes", CUT_WRITES},
    [EXPERIMENT_TRANSFERS] = {"transfers", "no barriers or uploads", CUT_TRANSFERS},
};

static uint32_t divided(uint32_t count, uint32_t divisor) {
    return (count + divisor - 1) / divisor;
}

// A mesh's triangles go with its vertices beyond the first two.
static uint32_t merged_vertices(uint32_t vertices, double factor) {
    return (uint32_t)fmin(round((vertices - 2) * factor) + 2, LIMIT_MESH_VERTICES);
}

static void merge_objects(Options *options) {
    uint32_t draws = divided(options->draws, MERGED_OBJECTS);
    double factor = (double)options->draws / draws;
    options->draws = draws;
    options->coverage = fmin(options->coverage * factor, LARGEST_COVERAGE);
    // Only quads can have a margin.
    if (options->margin == 1)
        options->vertices = (Range){merged_vertices(options->vertices.low, factor),
                                    merged_vertices(options->vertices.high, factor)};
}

static void cut_options(Options *options, unsigned cuts) {
    if (cuts & CUT_PIXELS)
        options->size =
            (Size){divided(options->size.width, SIDE_DIVISOR), divided(options->size.height, SIDE_DIVISOR)};
    if (cuts & CUT_MESHES) {
        options->vertices = (Range){QUAD_VERTICES, QUAD_VERTICES};
        options->tessellation = 1;
        options->displacement = 0;
    }
    if (cuts & CUT_TEXTURES)
        options->texture_size = SMALLEST_TEXTURE;
    if (cuts & CUT_COVER && options->blend != BLEND_OPAQUE)
        options->coverage /= SIDE_DIVISOR * SIDE_DIVISOR;
    if (cuts & CUT_STATE) {
        // Assets keep their meshes, and so their vertices.
        if (options->pattern == PATTERN_ASSETS)
            options->shaders = options->materials = 1;
        else
            options->pattern = PATTERN_SAME;
        options->first_shader = options->first_material = 0;
        options->shuffle = options->rebind = false;
        options->vertex_buffers = VERTEX_BUFFERS_SHARED;
    }
    if (cuts & (CUT_STATE | CUT_WRITES)) {
        options->descriptors =
            options_have(options, TRAIT_WRITES_AT_BIND) ? DESCRIPTORS_SETS : options->descriptors;
        options->extra_sets = 0;
    }
    if (cuts & CUT_TRANSFERS)
        options->barriers = options->uploads = 0;
    if (cuts & CUT_OBJECTS)
        merge_objects(options);
}

static void cut_list(Case *spec, unsigned cuts, DrawList *list) {
    *list = *spec->list;
    list->draws = memory_copy(list->draws, list->draw_count, sizeof *list->draws);
    list->mesh_triangles = memory_copy(list->mesh_triangles, list->mesh_count, sizeof *list->mesh_triangles);
    list->other_calls = NULL;
    for (ListedDraw *draw = list->draws; cuts & CUT_STATE && draw < list->draws + list->draw_count; draw++) {
        ListedDraw own = *draw;
        *draw = list->draws[0];
        draw->instances = own.instances;
        draw->mesh = own.mesh;
        draw->pass = own.pass;
        draw->joins = own.joins;
    }
    Options *group = &spec->groups->options;
    list->digest = draw_list_digest(list);
    draw_list_describe(list, group);
    spec->options = *group;
    spec->list = list;
}

static Case cut_case(const Case *whole, const ExperimentInfo *info, DrawList *list) {
    Case spec = case_copy(whole);
    unsigned cuts = info->cuts & (spec.list ? CUTS_OF_A_LIST : ~0U);
    cut_options(&spec.options, cuts);
    spec.options.draws = 0;
    for (Group *group = spec.groups; group < spec.groups + spec.group_count; group++) {
        cut_options(&group->options, cuts);
        spec.options.draws += group->options.draws;
    }
    if (spec.list)
        cut_list(&spec, cuts, list);
    if (info->cuts) {
        free(spec.name);
        spec.name = text_format("%s: %s", whole->name, info->label);
    }
    return spec;
}

void experiments_init(Experiments *experiments, const Case *spec) {
    *experiments = (Experiments){0};
    Case whole = case_copy(spec);
    case_resolve(&whole);
    uint64_t digests[EXPERIMENT_COUNT];
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        Case cut = cut_case(&whole, &experiment_table[id], &experiments->lists[id]);
        size_t index = 0, count = arrlenu(experiments->cases);
        digests[count] = case_digest(&cut);
        while (digests[index] != digests[count])
            index++;
        experiments->index[id] = index;
        if (index == count)
            arrput(experiments->cases, cut);
        else
            case_finish(&cut);
    }
    case_finish(&whole);
}

void experiments_finish(Experiments *experiments) {
    cases_free(experiments->cases);
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++)
        draw_list_finish(&experiments->lists[id]);
}

Findings experiments_findings(const Experiments *experiments, const Result *result) {
    Findings findings;
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++)
        findings.of[id] = &result->cases[experiments->index[id]];
    return findings;
}

bool experiments_is_distinct(const Experiments *experiments, Experiment id) {
    for (Experiment earlier = 0; earlier < id; earlier++)
        if (experiments->index[earlier] == experiments->index[id])
            return false;
    return true;
}
