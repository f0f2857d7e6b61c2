// The combinations of options that can never work. Each reason names its remedy.
#include "options/case.h"

#include "base/memory.h"
#include "options/value.h"

#include <string.h>

typedef struct {
    bool broken;
    const char *reason; // "{method}" stands for that option with its value, as "method=gpu".
} Rule;

static bool refuse(const char *text, const Options *options, Error *reason) {
    *reason->text = 0;
    for (const char *open; (open = strchr(text, '{')); text = strchr(open, '}') + 1) {
        Error name;
        error_format(&name, "%.*s", (int)strcspn(open + 1, "}"), open + 1);
        error_format(reason, "%s%.*s%s=%s", reason->text, (int)(open - text), text, name.text,
                     option_text(option_find(option_table, option_count, name.text), options).text);
    }
    return error_set(reason, "%s%s", reason->text, text);
}

static bool all_hold(const Rule *rules, size_t count, const Options *options, Error *reason) {
    for (size_t i = 0; i < count; i++)
        if (rules[i].broken)
            return refuse(rules[i].reason, options, reason);
    return true;
}

#define HAS(trait) options_have(options, TRAIT_##trait)

// `options` are those of one group.
static bool techniques_combine(const Options *options, const CaseContents *contents, Error *reason) {
    bool is_sole = !contents_mix_methods(contents);
    bool by_depth = options->sort == SORT_FRONT_TO_BACK || options->sort == SORT_BACK_TO_FRONT;
    const Rule rules[] = {
        {HAS(PER_DRAW) && options->instancing,
         "{constants} serves one object a draw, so not instancing; use constants=storage"},
        {HAS(PER_DRAW) && HAS(MERGES_CALLS),
         "{constants} needs a call for each draw, so not {method}; use constants=storage or method=direct"},
        {HAS(UPLOADED_ONCE) && contents->moving,
         "{constants} are uploaded once, so objects cannot move; use constants=storage or moving=0"},
        {HAS(SHARES_INSTANCES) && options->instancing,
         "{method} shares one instance count among its draws; use method=indirect or instancing=off"},
        {HAS(GPU_DRIVEN) && by_depth,
         "{method} sorts by state, not by depth; use sort=on or method=indirect"},
        {HAS(GPU_DRIVEN) && options->rebind,
         "{method} has no draws of its own to rebind for; use rebind=off"},
        {HAS(REPLAYS) && HAS(ONLY_RECORDING),
         "{method} records no draws to map constants for; use constants=storage"},
        {HAS(REPLAYS) && HAS(IN_COMMANDS) && contents->moving,
         "{method} would replay the old push constants of moving objects; use constants=storage or moving=0"},
        {HAS(REPLAYS) && (is_sole ? contents->blended : options->blend != BLEND_OPAQUE),
         "{method} cannot reorder transparent objects as the camera moves; use method=indirect or "
         "blend=opaque"},
        {HAS(REPLAYS) && is_sole && options->cull,
         "{method} replays the same draws, so it cannot cull; use cull=off"},
        {HAS(REPLAYS) && is_sole && options->extra_sets,
         "{method} does no work in a frame, so it writes no descriptor sets; use extra_sets=0"},
        {HAS(REPLAYS) && options->vary > 0,
         "{method} replays the same draws, so their number cannot vary; use vary=0 or method=indirect"},
        {HAS(REPLAYS) && !options->prewarm,
         "{method} needs every pipeline before it records; use prewarm=on"},
        {HAS(GENERATES) && !options->prewarm,
         "{method} needs every program before the GPU chooses among them; use prewarm=on"},
        {HAS(GENERATES) && options->command_buffers == COMMAND_BUFFERS_SECONDARY,
         "{method} runs only in primary command buffers; use command_buffers=primary"},
        {HAS(NO_SETS) && HAS(DYNAMIC_OFFSET),
         "{constants} needs dynamic offsets, which {descriptors} does not have; use constants=address"},
        {HAS(WRITES_AT_BIND) && options->bindless, "with bindless no material is bound, so {descriptors} has "
                                                   "nothing to write; use descriptors=sets or bindless=off"},
        {HAS(NO_PIPELINES) && options->rendering == RENDERING_PASSES,
         "{programs} cannot draw in render pass objects; use rendering=dynamic"},
        {HAS(NO_PIPELINES) && options->dynamic_state == DYNAMIC_STATE_OFF,
         "{programs} has no pipeline to hold blend and depth state; use dynamic_state=on"},
        {HAS(NO_PIPELINES) && options->pipeline_cache == PIPELINE_CACHE_WARM,
         "{programs} takes no pipeline cache; use pipeline_cache=cold"},
        {HAS(SHADER_FETCH) && options->vertex_buffers == VERTEX_BUFFERS_PER_MESH,
         "{vertex_path} binds no vertex buffers; use vertex_buffers=shared or vertex_path=input"},
        {HAS(MESHLETS) && HAS(SHARES_INSTANCES),
         "{vertex_path} has no call for {method}; use method=indirect"},
        {HAS(MESHLETS) && contents->tessellated,
         "{vertex_path} has no tessellation stages; use tessellation=1 or vertex_path=input"},
        {options->pipeline_cache == PIPELINE_CACHE_WARM && options->prewarm,
         "pipeline_cache=warm matters only when pipelines compile at first use; add prewarm=off"},
    };
    return all_hold(rules, COUNT_OF(rules), options, reason);
}

static unsigned count_with(unsigned methods, Trait trait) {
    unsigned count = 0;
    for (Method method = 0; method < METHOD_COUNT; method++)
        count += methods >> method & 1 && method_traits(method) & trait;
    return count;
}

static bool methods_combine(const Options *options, const CaseContents *contents, Error *reason) {
    unsigned methods = contents->opaque_methods | contents->blended_methods;
    bool replays = contents->method_traits & TRAIT_REPLAYS,
         opaque_differ = __builtin_popcount(contents->opaque_methods) > 1;
    const Rule rules[] = {
        {count_with(methods, TRAIT_GPU_DRIVEN) > 1,
         "a frame's GPU-driven groups are culled together; give them the same method"},
        {count_with(methods, TRAIT_SHARES_INSTANCES) && count_with(methods, TRAIT_MERGES_CALLS) > 1,
         "the shaders of method=multi cannot serve indirect calls of several draws; use method=indirect in "
         "its place"},
        {__builtin_popcount(contents->blended_methods) > 1,
         "blended groups are sorted together, back to front; give them the same method"},
        {opaque_differ && options->prepass, "prepass draws all opaque objects in one list; give their groups "
                                            "the same method, or use prepass=off"},
        {opaque_differ && options->shuffle && contents->opaque_without_depth,
         "shuffle would interleave methods among objects whose order matters; use shuffle=off"},
        {replays && HAS(PER_DRAW),
         "{constants} would overwrite what the reused group reads; use constants=storage"},
        {replays && HAS(ALLOCATES_SETS),
         "{descriptors} frees the sets that the reused group binds; use descriptors=sets"},
        {replays && HAS(GENERATES),
         "{method} needs primary command buffers, and a reused group secondary ones; use method=gpu"},
        {replays && options->command_buffers == COMMAND_BUFFERS_PRIMARY,
         "a reused group beside others is a secondary command buffer; use command_buffers=secondary"},
    };
    return !contents_mix_methods(contents) || all_hold(rules, COUNT_OF(rules), options, reason);
}

// What splits the frame into several render passes, with the remedy; NULL if nothing does.
static const char *pass_splitter(const Options *options, const CaseContents *contents) {
    if (options->target_switches > 0)
        return "target_switches splits it; use target_switches=0";
    if (options->submissions > 1)
        return "each submission has its own; use submissions=1";
    if (options->threads > 1 && options->command_buffers == COMMAND_BUFFERS_PRIMARY && !HAS(SUSPENDS))
        return "each thread's primary command buffer has its own; use command_buffers=secondary";
    return contents->passes > 1 ? "the listed draws have several; list one pass" : NULL;
}

static bool passes_are_possible(const Case *spec, const CaseContents *contents, Error *reason) {
    const Options *options = &spec->options;
    const char *splitter = pass_splitter(options, contents);
    if (splitter && options->shading == SHADING_SUBPASS)
        return error_set(reason, "shading=subpass needs one render pass, but %s, or use shading=deferred",
                         splitter);
    if (splitter && options->transient)
        return error_set(reason, "transient needs one render pass, but %s, or use transient=off", splitter);
    bool deferred = options->shading != SHADING_FORWARD;
    const Rule rules[] = {
        {options->color_load != COLOR_LOAD_CLEAR && !options->backdrop,
         "without color_load=clear the old picture would show through; add backdrop=on"},
        {options->resolve == RESOLVE_SEPARATE && options->msaa == 1,
         "resolve=separate has nothing to resolve with one sample; add msaa=4"},
        {deferred && contents->blended,
         "deferred and subpass shading cannot light blended objects; use shading=forward or blend=opaque"},
        {deferred && options->msaa > 1,
         "deferred and subpass shading light one sample a pixel; use shading=forward or msaa=1"},
        {options->transient && options->depth_store,
         "a transient depth buffer cannot be stored; use depth_store=off or transient=off"},
        {options->prepass && spec->list, "prepass cannot be added to listed draws; use prepass=off"},
        {options->prepass && contents->opaque_without_depth,
         "prepass needs every opaque object to test and write depth; use depth_test=on and depth_write=on"},
        {options->prepass && contents->shader_depth,
         "prepass cannot know the depth that a fragment shader writes; use shader_depth=off or prepass=off"},
    };
    return all_hold(rules, COUNT_OF(rules), options, reason);
}

static bool group_is_possible(const Options *group, bool listed, Error *reason) {
    if (group->first_shader + group->shaders > LIMIT_SHADERS)
        return error_set(reason, "first_shader plus shaders passes the limit of %d; lower one of them",
                         LIMIT_SHADERS);
    if (group->first_material + group->materials > LIMIT_MATERIALS)
        return error_set(reason, "first_material plus materials passes the limit of %d; lower one of them",
                         LIMIT_MATERIALS);
    bool widened = group->margin > 1, assets = group->pattern == PATTERN_ASSETS;
    const Rule rules[] = {
        {assets && group->materials < group->shaders,
         "an asset's material has one shader, so {materials} cannot show {shaders}; give more materials, or "
         "more meshes, or fewer shaders"},
        {assets && group->meshes < group->materials,
         "an asset's mesh has one material, so {meshes} cannot show {materials}; give more meshes, or fewer "
         "materials"},
        {group->displacement > 0 && group->tessellation == 1,
         "displacement moves the vertices that tessellation makes; add tessellation=8"},
        {widened && listed, "margin widens quads, not listed meshes; use margin=1"},
        {widened && group->vertices.high != 4, "margin widens only quads; add vertices=4"},
        {widened && group->blend == BLEND_OPAQUE && !group->alpha_test,
         "margin needs a border that is not drawn; add blend=alpha or alpha_test=on"},
        {widened && group->tessellation > 1, "margin cannot widen tessellated quads; use tessellation=1"},
    };
    return all_hold(rules, COUNT_OF(rules), group, reason);
}

bool case_is_possible(const Case *spec, Error *reason) {
    CaseContents contents = case_contents(spec);
    for (const Group *group = spec->groups; group < spec->groups + spec->group_count; group++)
        if (!techniques_combine(&group->options, &contents, reason))
            return contents_mix_methods(&contents) && error_prefix(reason, "group '%s'", group->name);
    if (!methods_combine(&spec->options, &contents, reason) || !passes_are_possible(spec, &contents, reason))
        return false;
    for (const Group *group = spec->groups; group < spec->groups + spec->group_count; group++)
        if (!group_is_possible(&group->options, spec->list, reason))
            return *group->name ? error_prefix(reason, "group '%s'", group->name) : false;
    if (contents.meshes > LIMIT_MESHES)
        return error_set(reason, "the groups have %u meshes, past the limit of %d; give them fewer",
                         contents.meshes, LIMIT_MESHES);
    return true;
}
