#include "analysis/remedies.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/sweep.h"
#include "options/value.h"

#include <stdio.h>
#include <string.h>

// A cause with less of the frame than this is not worth the time of trying its remedies.
static const double WORTHWHILE_SHARE = 0.2;

#define FOR(cause) (1U << CAUSE_##cause)
enum { ALWAYS = 0, FOR_CALLS = FOR(STATE) | FOR(DRAWS), FOR_BINDS = FOR(STATE) | FOR(DESCRIPTORS) };

typedef struct {
    const char *name, *value;
} Flag;

typedef struct {
    const char *label; // NULL for the names of the flags that change something.
    Flag flags[3];
    unsigned causes;
    bool alters_picture;
    bool (*suits)(const Case *spec); // NULL if it suits any.
    bool is_optional; // Left out, not skipped, where the device lacks its first flag or the case excludes it.
} Recipe;

static bool maps_constants(const Case *spec) {
    return spec->options.constants == CONSTANTS_MAP;
}

// The GPU-driven method culls, sorts, merges and draws indirectly by itself.
static bool is_cpu_driven(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (!options_have(&spec->groups[i].options, TRAIT_GPU_DRIVEN))
            return true;
    return false;
}

static bool draws_hidden_objects(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (spec->groups[i].options.visible < 1)
            return is_cpu_driven(spec) && !spec->options.cull;
    return false;
}

static bool binds_materials(const Case *spec) {
    return !spec->options.bindless;
}

static bool writes_descriptors(const Case *spec) {
    return options_have(&spec->options, TRAIT_WRITES_AT_BIND);
}

static bool allocates_sets(const Case *spec) {
    return options_have(&spec->options, TRAIT_ALLOCATES_SETS);
}

static bool keeps_descriptors(const Case *spec) {
    return !writes_descriptors(spec);
}

static bool delivers_each_draw(const Case *spec) {
    return spec->options.constants != CONSTANTS_STATIC && !spec->options.instancing &&
           !(case_contents(spec).method_traits & TRAIT_MERGES_CALLS);
}

static bool has_lights(const Case *spec) {
    return spec->options.lights > 0;
}

static bool has_plain_textures(const Case *spec) {
    return spec->options.texture_format == TEXTURE_RGBA8;
}

// clang-format off
static const Recipe RECIPES[] = {
    {"sort by state", {{"sort", "on"}}, .causes = ALWAYS, .suits = is_cpu_driven},
    {"instancing", {{"instancing", "on"}}, .causes = ALWAYS, .suits = is_cpu_driven},
    {"a thread per core", {{"threads", "all"}}, .causes = ALWAYS},
    {"GPU-driven drawing", {{"method", "gpu"}}, .causes = ALWAYS},
    {"culling", {{"cull", "on"}}, .causes = ALWAYS, .suits = draws_hidden_objects},
    {NULL, {{"sort", "on"}, {"instancing", "on"}, {"threads", "all"}}, .causes = FOR_CALLS, .suits = is_cpu_driven},
    {"a ring for constants", {{"constants", "ring"}}, .causes = FOR_CALLS, .suits = maps_constants},
    {"indirect draws", {{"method", "indirect"}}, .causes = FOR(DRAWS), .suits = is_cpu_driven},
    {"bindless materials", {{"bindless", "on"}}, .causes = FOR(STATE), .suits = keeps_descriptors},
    {"bindless materials", {{"bindless", "on"}, {"descriptors", "sets"}}, .causes = FOR_BINDS, .suits = writes_descriptors},
    {"push descriptors", {{"descriptors", "push"}}, .causes = FOR_BINDS, .suits = binds_materials, .is_optional = true},
    {"a descriptor buffer", {{"descriptors", "buffer"}}, .causes = FOR_BINDS, .suits = binds_materials, .is_optional = true},
    {"a descriptor heap", {{"descriptors", "heap"}}, .causes = FOR_BINDS, .suits = binds_materials, .is_optional = true},
    {"sets that are written once", {{"descriptors", "sets"}, {"extra-sets", "0"}}, .causes = FOR_BINDS},
    {"update templates", {{"descriptors", "template"}}, .causes = FOR(DESCRIPTORS), .suits = allocates_sets},
    {"shader objects", {{"programs", "objects"}}, .causes = FOR(STATE), .is_optional = true},
    {"whole pipelines", {{"programs", "pipelines"}}, .causes = FOR(STATE)},
    {"dynamic state", {{"dynamic-state", "on"}}, .causes = FOR(STATE), .is_optional = true},
    {"generated commands", {{"method", "generated"}, {"bindless", "on"}}, .causes = FOR_CALLS, .is_optional = true},
    {"constants in one buffer", {{"constants", "storage"}}, .causes = FOR(DRAWS), .suits = delivers_each_draw},
    {"constants by address", {{"constants", "address"}}, .causes = FOR(DRAWS), .suits = delivers_each_draw, .is_optional = true},
    {"pulled vertices", {{"vertex-path", "pulled"}}, .causes = FOR(VERTICES)},
    {"mesh shaders", {{"vertex-path", "mesh"}}, .causes = FOR(VERTICES), .is_optional = true},
    {"no needless binds", {{"rebind", "off"}}, .causes = FOR(STATE)},
    {"one vertex buffer", {{"vertex-buffers", "shared"}}, .causes = FOR(STATE)},
    {"levels of detail", {{"lod", "on"}}, .causes = FOR(VERTICES), .alters_picture = true},
    {"sort front to back", {{"sort", "front-to-back"}}, .causes = FOR(FILL) | FOR(BANDWIDTH), .suits = is_cpu_driven},
    {"a depth prepass", {{"prepass", "on"}}, .causes = FOR(FILL)},
    {"no target switches", {{"target-switches", "0"}}, .causes = FOR(FILL)},
    {"tight quads", {{"margin", "1"}}, .causes = FOR(FILL), .alters_picture = true},
    {"no multisampling", {{"msaa", "1"}, {"resolve", "in-pass"}}, .causes = FOR(FILL), .alters_picture = true},
    {"half precision", {{"precision", "fp16"}}, .causes = FOR(FILL), .alters_picture = true, .suits = has_lights},
    {"mipmaps", {{"mipmaps", "on"}}, .causes = FOR(BANDWIDTH), .alters_picture = true},
    {"BC1 textures", {{"texture-format", "bc1"}}, .causes = FOR(BANDWIDTH), .alters_picture = true, .suits = has_plain_textures},
    {"ETC2 textures", {{"texture-format", "etc2"}}, .causes = FOR(BANDWIDTH), .alters_picture = true, .suits = has_plain_textures},
};
// clang-format on

// What the GPU does with a list of draws says nothing of the program that it came from.
static bool is_worthwhile(const Recipe *recipe, const Case *spec, const Diagnosis *diagnosis) {
    if (recipe->suits && !recipe->suits(spec))
        return false;
    if (recipe->causes == ALWAYS || diagnosis->cpu_only)
        return recipe->causes == ALWAYS || recipe->causes & (FOR_CALLS | FOR_BINDS);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (recipe->causes >> cause & 1 &&
            (diagnosis->share[cause] >= WORTHWHILE_SHARE || cause == diagnosis->limit))
            return true;
    return false;
}

static bool device_lacks(const DeviceInfo *device, Flag flag) {
    const Option *option = option_find(option_table, option_count, flag.name);
    char *lines = text_format("\n%s", device->lacks),
         *start = text_format("\n%s=%s:", option->name, flag.value);
    bool lacks = strstr(lines, start);
    free(start);
    free(lines);
    return lacks;
}

static void add_flag(Case *spec, Remedy *remedy, Flag flag) {
    Error error;
    if (!case_set(spec, flag.name, flag.value, &error))
        fatal("%s", error.text);
    size_t length = strlen(remedy->flags);
    snprintf(remedy->flags + length, sizeof remedy->flags - length, "%s--%s=%s", length ? " " : "", flag.name,
             flag.value);
}

typedef struct {
    uint64_t digest;
    bool possible;
    Options options;
} Outlook;

static Outlook outlook_of(const Case *spec, const DeviceInfo *device, uint32_t cores) {
    Case resolved = case_copy(spec);
    case_resolve(&resolved);
    case_resolve_for_machine(&resolved, cores, device->type == DEVICE_SOFTWARE);
    Outlook outlook = {case_digest(&resolved), case_is_possible(&resolved, &(Error){""}), resolved.options};
    case_finish(&resolved);
    return outlook;
}

// Applies those of its flags that change something.
static Remedy follow(const Recipe *recipe, Case *spec, const DeviceInfo *device, uint32_t cores) {
    Remedy remedy = {.alters_picture = recipe->alters_picture};
    Phrase names = {""};
    for (const Flag *flag = recipe->flags; flag < recipe->flags + COUNT_OF(recipe->flags) && flag->name;
         flag++) {
        Case tried = case_copy(spec);
        add_flag(&tried, &(Remedy){0}, *flag);
        if (outlook_of(&tried, device, cores).digest != outlook_of(spec, device, cores).digest) {
            add_flag(spec, &remedy, *flag);
            phrase_add(&names, ", ", flag->name);
        }
        case_finish(&tried);
    }
    utf8_store(remedy.label, sizeof remedy.label, recipe->label ? recipe->label : names.text);
    return remedy;
}

// Constants that serve one object a draw have to give way to whatever merges draws, or has no dynamic
// offsets. So do multi-draws to instancing.
static void make_way(Case *changed, Remedy *remedy, const DeviceInfo *device, uint32_t cores) {
    if (changed->options.instancing && options_have(&changed->options, TRAIT_SHARES_INSTANCES))
        add_flag(changed, remedy, (Flag){"method", "direct"});
    if (!outlook_of(changed, device, cores).possible && changed->options.constants != CONSTANTS_AUTO)
        add_flag(changed, remedy, (Flag){"constants", "auto"});
}

static bool label_names(const Recipe *recipe, const Option *option) {
    for (size_t i = 0; i < (recipe->label ? 1 : COUNT_OF(recipe->flags)); i++)
        if (recipe->flags[i].name && word_equal(recipe->flags[i].name, option->name))
            return true;
    return false;
}

static void name_other_changes(Remedy *remedy, const Recipe *recipe, const Options *before,
                               const Options *after) {
    Phrase others = {""};
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (!option_equal(option, before, after) && !option_is_implied(option) &&
            !label_names(recipe, option)) {
            phrase_add(&others, ", ", option->name);
            phrase_add(&others, "=", option_text(option, after).text);
        }
    utf8_store(remedy->also, sizeof remedy->also, others.text);
}

static void name_after(Case *changed, const Case *spec, const Remedy *remedy) {
    free(changed->name);
    free(changed->label);
    free(changed->baseline);
    free(changed->rule);
    changed->name = *remedy->flags ? text_format("%s %s", spec->name, remedy->flags) : text_copy(spec->name);
    changed->label = text_copy(remedy->label);
    changed->baseline = *remedy->flags ? text_copy(spec->name) : NULL;
    changed->rule = NULL;
}

Remedies remedies_choose(const Case *spec, const Diagnosis *diagnosis, const DeviceInfo *device,
                         uint32_t cores) {
    Remedies chosen = {0};
    uint64_t digests[1 + COUNT_OF(RECIPES)];
    for (size_t i = 0; i <= COUNT_OF(RECIPES); i++) {
        const Recipe *recipe = i ? &RECIPES[i - 1] : &(Recipe){.label = "as it is"};
        if (!is_worthwhile(recipe, spec, diagnosis) ||
            (recipe->is_optional && device_lacks(device, *recipe->flags)))
            continue;
        Case changed = case_copy(spec);
        Remedy remedy = follow(recipe, &changed, device, cores);
        if (*remedy.flags)
            make_way(&changed, &remedy, device, cores);
        size_t count = arrlenu(chosen.cases), same = 0;
        Outlook outlook = outlook_of(&changed, device, cores);
        digests[count] = outlook.digest;
        while (digests[same] != digests[count])
            same++;
        if (same < count || (recipe->is_optional && !outlook.possible)) {
            case_finish(&changed);
            continue;
        }
        Outlook own = outlook_of(spec, device, cores);
        name_other_changes(&remedy, recipe, &own.options, &outlook.options);
        name_after(&changed, spec, &remedy);
        arrput(chosen.remedies, remedy);
        arrput(chosen.cases, changed);
    }
    return chosen;
}

void remedies_finish(Remedies *remedies) {
    cases_free(remedies->cases);
    arrfree(remedies->remedies);
}

Phrase remedies_advice(const Case *spec, Cause cause) {
    const Options *options = &spec->options;
    const struct {
        const char *text;
        Cause cause;
        bool open;
    } all[] = {
        {"sort by state", CAUSE_STATE, is_cpu_driven(spec) && options->sort != SORT_STATE},
        {"leave out needless binds", CAUSE_STATE, options->rebind},
        {"share one vertex buffer", CAUSE_STATE, options->vertex_buffers != VERTEX_BUFFERS_SHARED},
        {"use fewer shaders and materials", CAUSE_STATE, true},
        {"use instancing", CAUSE_DRAWS, is_cpu_driven(spec) && !options->instancing && options->draws > 1},
        {"cull", CAUSE_DRAWS, draws_hidden_objects(spec)},
        {"make fewer, larger objects", CAUSE_DRAWS, options->draws > 1},
        {"write descriptor sets once and keep them", CAUSE_DESCRIPTORS, true},
        {"merge barriers, and gather uploads into fewer copies", CAUSE_TRANSFERS, true},
        {"use simpler meshes; fewer draws will not help", CAUSE_VERTICES, true},
        {"shade fewer pixels, or shade them more cheaply; fewer draws will not help", CAUSE_FILL, true},
        {"use mipmaps", CAUSE_BANDWIDTH, !options->mipmaps},
        {"compress the textures", CAUSE_BANDWIDTH, has_plain_textures(spec)},
        {"use smaller textures", CAUSE_BANDWIDTH, true},
        {"shorten the game's own work; no way of drawing can", CAUSE_LOGIC, true},
    };
    const char *texts[COUNT_OF(all) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(all); i++)
        if (all[i].cause == cause && all[i].open)
            texts[count++] = all[i].text;
    return word_list(texts);
}
