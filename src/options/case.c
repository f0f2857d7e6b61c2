#include "options/case.h"

#include "base/json_build.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "options/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What `auto` means up to AUTO_OBJECTS. Above, objects shrink so that the frame's totals stay level.
enum { AUTO_OBJECTS = 900, AUTO_VERTICES_LOW = 500, AUTO_VERTICES_HIGH = 3000, FEWEST_VERTICES = 4 };
enum { AUTO_SHADERS = 16, AUTO_MATERIALS = 64, AUTO_MESHES = 16 };
static const double auto_coverage = 0.008;

Case case_copy(const Case *source) {
    Case copy = *source;
    copy.name = text_copy(source->name);
    copy.scene = text_copy(source->scene);
    copy.label = text_copy(source->label);
    copy.question = text_copy(source->question);
    copy.baseline = text_copy(source->baseline);
    copy.rule = text_copy(source->rule);
    copy.call = text_copy(source->call);
    copy.groups = memory_copy(source->groups, source->group_count, sizeof *source->groups);
    return copy;
}

void case_finish(Case *spec) {
    free(spec->name);
    free(spec->scene);
    free(spec->label);
    free(spec->question);
    free(spec->baseline);
    free(spec->rule);
    free(spec->call);
    free(spec->groups);
    *spec = (Case){0};
}

void case_copy_option(Case *spec, const Option *option, const Options *source) {
    option_copy(option, &spec->options, source);
    for (uint32_t i = 0; i < spec->group_count; i++)
        option_copy(option, &spec->groups[i].options, source);
}

void case_update_groups(Case *spec) {
    for (size_t i = 0; i < option_count; i++)
        if (!option_table[i].per_group)
            case_copy_option(spec, &option_table[i], &spec->options);
}

bool case_share_draws(Case *spec, uint32_t total, Error *error) {
    uint64_t weight = 0;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        weight += spec->groups[i].options.draws;
        waiting += spec->groups[i].options.draws > 0;
    }
    if (total < waiting)
        return error_set(error, "%u objects cannot be shared among %u groups; give at least one for each",
                         total, waiting);
    spec->options.draws = total;
    // Rounding the running sum keeps the total exact.
    uint64_t weight_so_far = 0;
    uint32_t given = 0;
    for (uint32_t i = 0; i < spec->group_count && weight; i++) {
        uint32_t *draws = &spec->groups[i].options.draws;
        if (!*draws)
            continue;
        weight_so_far += *draws;
        waiting--;
        uint32_t due = (uint32_t)((weight_so_far * total + weight / 2) / weight);
        *draws = MIN(MAX(due, given + 1), total - waiting) - given;
        given += *draws;
    }
    return true;
}

bool case_set(Case *spec, const char *name, const char *value, Error *error) {
    const Option *option = option_find(option_table, option_count, name);
    if (!option) {
        Guess guess = {.typed = name};
        for (size_t i = 0; i < option_count; i++)
            guess_offer(&guess, option_table[i].name);
        return error_set(error, "'%s' is not a workload or technique option%s", word_excerpt(name).text,
                         guess_phrase(&guess, "see dcbench --help").text);
    }
    if (spec->list && option->listed)
        return error_set(error, "%s cannot be set, because the scene lists its draws", option->name);
    if (!case_takes(spec, option))
        return error_set(error, "%s is for frames; single calls take only threads and wake", option->name);
    Options wanted = spec->options;
    if (!option_set(option, &wanted, value, error))
        return error_prefix(error, "%s", option->name);
    if (OPTION_IS(option, draws))
        return case_share_draws(spec, wanted.draws, error);
    case_copy_option(spec, option, &wanted);
    return true;
}

static bool writes_depth(const Options *options) {
    return options->depth_write == DEPTH_WRITE_AUTO ? options->blend == BLEND_OPAQUE
                                                    : options->depth_write == DEPTH_WRITE_ON;
}

CaseContents case_contents(const Case *spec) {
    CaseContents contents = {.passes = 1};
    for (uint32_t i = 0; i < spec->group_count; i++) {
        const Options *group = &spec->groups[i].options;
        contents.blended |= group->blend != BLEND_OPAQUE;
        contents.moving |= group->moving > 0;
        contents.varying |= group->vary > 0;
        contents.tessellated |= group->tessellation > 1;
        contents.shader_depth |= group->shader_depth;
        bool is_free = group->blend == BLEND_OPAQUE && group->depth_test && writes_depth(group);
        contents.opaque_without_depth |= group->blend == BLEND_OPAQUE && !is_free;
        contents.left_to_cpu += is_free || !options_have(group, TRAIT_GPU_DRIVEN) ? 0 : group->draws;
        *(group->blend == BLEND_OPAQUE ? &contents.opaque_methods : &contents.blended_methods) |=
            1U << group->method;
        contents.method_traits |= method_traits(group->method);
        contents.meshes += spec->list ? spec->list->mesh_count : MIN(group->meshes, group->draws);
    }
    for (uint32_t i = 0; spec->list && i < spec->list->draw_count; i++) {
        const ListedDraw *draw = &spec->list->draws[i];
        contents.blended |= draw->blend != BLEND_OPAQUE;
        bool is_free = draw->blend == BLEND_OPAQUE && draw->depth_test && draw->depth_write;
        contents.opaque_without_depth |= draw->blend == BLEND_OPAQUE && !is_free;
        contents.left_to_cpu += is_free || !(contents.method_traits & TRAIT_GPU_DRIVEN) ? 0 : draw->instances;
        contents.passes = draw->pass + 1U;
    }
    return contents;
}

static uint32_t scaled_vertices(uint32_t vertices, double scale) {
    return (uint32_t)fmax(round(vertices * scale), FEWEST_VERTICES);
}

// An asset is a mesh with one material, which has one shader. So a number that was left open gives way to
// those that were given, and all that is asked for is drawn.
static void resolve_variety(Options *options) {
    bool assets = options->pattern == PATTERN_ASSETS;
    if (options->materials == OPTION_AUTO) {
        options->materials = MAX(AUTO_MATERIALS, assets ? options->shaders : 0);
        if (assets && options->meshes != OPTION_AUTO)
            options->materials = MIN(options->materials, options->meshes);
    }
    if (options->shaders == OPTION_AUTO)
        options->shaders = assets ? MIN(AUTO_SHADERS, options->materials) : AUTO_SHADERS;
    if (options->meshes == OPTION_AUTO)
        options->meshes = MAX(AUTO_MESHES, assets ? options->materials : 0);
}

static void resolve_options(Options *options, double scale, Constants constants) {
    resolve_variety(options);
    if (options->vertices.high == OPTION_AUTO)
        options->vertices =
            (Range){scaled_vertices(AUTO_VERTICES_LOW, scale), scaled_vertices(AUTO_VERTICES_HIGH, scale)};
    if (options->coverage == OPTION_AUTO)
        options->coverage = json_rounded(auto_coverage * scale); // As it will be stored.
    options->depth_write = writes_depth(options) ? DEPTH_WRITE_ON : DEPTH_WRITE_OFF;
    options->constants = constants;
    bool all_dynamic = options_have(options, TRAIT_NO_PIPELINES);
    if (options->dynamic_state == DYNAMIC_STATE_AUTO)
        options->dynamic_state = all_dynamic ? DYNAMIC_STATE_ON : DYNAMIC_STATE_OFF;
    if (options->rendering == RENDERING_AUTO)
        options->rendering = all_dynamic ? RENDERING_DYNAMIC : RENDERING_PASSES;
}

static Constants chosen_constants(const Case *spec) {
    const Options *options = &spec->options;
    if (options->constants != CONSTANTS_AUTO)
        return options->constants;
    CaseContents contents = case_contents(spec);
    if (!(contents.method_traits & (TRAIT_MERGES_CALLS | TRAIT_REPLAYS)) && !options->instancing)
        return options_have(options, TRAIT_NO_SETS) ? CONSTANTS_ADDRESS : CONSTANTS_RING;
    bool retained = contents.method_traits & (TRAIT_GPU_DRIVEN | TRAIT_REPLAYS);
    return retained && !contents.moving ? CONSTANTS_STATIC : CONSTANTS_STORAGE;
}

static Method leading_method(const Case *spec) {
    Method leading = spec->groups->options.method;
    for (const Group *group = spec->groups; group < spec->groups + spec->group_count; group++)
        if (options_have(&group->options, TRAIT_GPU_DRIVEN) || method_traits(leading) & TRAIT_REPLAYS)
            leading = group->options.method;
    return leading;
}

void case_resolve(Case *spec) {
    double scale = (double)AUTO_OBJECTS / MAX(spec->options.draws, AUTO_OBJECTS);
    Constants constants = chosen_constants(spec);
    spec->options.method = leading_method(spec);
    resolve_options(&spec->options, scale, constants);
    for (uint32_t i = 0; i < spec->group_count; i++)
        resolve_options(&spec->groups[i].options, scale, constants);
}

void case_resolve_for_machine(Case *spec, uint32_t cores, bool software_device) {
    Options *options = &spec->options;
    if (options->threads == OPTION_AUTO)
        options->threads = MIN(cores, LIMIT_THREADS);
    if (options->wake == WAKE_AUTO)
        options->wake = !software_device && options->threads <= cores ? WAKE_SPIN : WAKE_SLEEP;
    if (options->frames_in_flight == OPTION_AUTO)
        options->frames_in_flight = software_device ? 1 : 2;
    CaseContents contents = case_contents(spec);
    bool replays_a_part = contents.method_traits & TRAIT_REPLAYS && contents_mix_methods(&contents);
    if (options->command_buffers == COMMAND_BUFFERS_AUTO)
        options->command_buffers =
            (options->threads == 1 && !replays_a_part) || options_have(options, TRAIT_GENERATES)
                ? COMMAND_BUFFERS_PRIMARY
                : COMMAND_BUFFERS_SECONDARY;
    case_update_groups(spec);
}

bool case_is_possible_once_resolved(const Case *spec, Error *reason) {
    Case resolved = case_copy(spec);
    case_resolve(&resolved);
    bool possible = case_is_possible(&resolved, reason);
    case_finish(&resolved);
    return possible;
}

Case case_plainest(const Case *spec, bool keep_quality) {
    Case plain = case_copy(spec);
    Options defaults = options_default();
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].role == ROLE_TECHNIQUE || (option_table[i].role == ROLE_QUALITY && !keep_quality))
            case_copy_option(&plain, &option_table[i], &defaults);
    if (plain.options.shading == SHADING_SUBPASS)
        plain.options.shading = SHADING_DEFERRED;
    case_resolve(&plain);
    case_resolve_for_machine(&plain, 1, true);
    return plain;
}

uint64_t case_digest(const Case *spec) {
    uint64_t digest = spec->list ? spec->list->digest : 0;
    for (size_t i = 0; i < option_count; i++) {
        const Option *option = &option_table[i];
        for (uint32_t group = 0; group < (option->per_group ? spec->group_count : 1); group++) {
            ValueText value =
                option_text(option, option->per_group ? &spec->groups[group].options : &spec->options);
            digest = hash_bytes(value.text, strlen(value.text), digest);
        }
    }
    return digest;
}

bool case_same_options(const Case *left, const Case *right, OptionRole role) {
    bool same = left->group_count == right->group_count;
    for (const Option *option = option_table; same && option < option_table + option_count; option++) {
        if (option->role != role)
            continue;
        same = option->per_group || option_equal(option, &left->options, &right->options);
        for (uint32_t i = 0; same && option->per_group && i < left->group_count; i++)
            same = option_equal(option, &left->groups[i].options, &right->groups[i].options);
    }
    return same;
}
