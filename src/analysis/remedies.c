#include "analysis/remedies.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/sweep.h"

#include <stdio.h>
#include <string.h>

// A cause with less of the frame than this is not worth the time of trying its remedies.
static const double WORTHWHILE_SHARE = 0.2;

#define FOR(cause) (1U << CAUSE_##cause)
enum { ALWAYS = 0, FOR_CALLS = FOR(STATE) | FOR(DRAWS) };

typedef struct {
    const char *name, *value;
} Flag;

typedef struct {
    const char *label;
    Flag flags[3];
    unsigned causes;
    bool alters_picture;
    bool (*suits)(const Case *spec); // NULL if it suits any.
} Recipe;

static bool maps_constants(const Case *spec) {
    return spec->options.constants == CONSTANTS_MAP;
}

static bool has_hidden_objects(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (spec->groups[i].options.visible < 1)
            return true;
    return false;
}

static bool has_lights(const Case *spec) {
    return spec->options.lights > 0;
}

static bool has_plain_textures(const Case *spec) {
    return spec->options.texture_format == TEXTURE_RGBA8;
}

// clang-format off
static const Recipe RECIPES[] = {
    {"sort by state", {{"sort", "on"}}, .causes = ALWAYS},
    {"instancing", {{"instancing", "on"}}, .causes = ALWAYS},
    {"a thread per core", {{"threads", "all"}}, .causes = ALWAYS},
    {"GPU-driven drawing", {{"method", "gpu"}}, .causes = ALWAYS},
    {"culling", {{"cull", "on"}}, .causes = ALWAYS, .suits = has_hidden_objects},
    {"sort, instancing, threads", {{"sort", "on"}, {"instancing", "on"}, {"threads", "all"}}, .causes = FOR_CALLS},
    {"a ring for constants", {{"constants", "ring"}}, .causes = FOR_CALLS, .suits = maps_constants},
    {"indirect draws", {{"method", "indirect"}}, .causes = FOR(DRAWS)},
    {"bindless materials", {{"bindless", "on"}}, .causes = FOR(STATE)},
    {"no needless binds", {{"rebind", "off"}}, .causes = FOR(STATE)},
    {"one vertex buffer", {{"vertex-buffers", "shared"}}, .causes = FOR(STATE)},
    {"levels of detail", {{"lod", "on"}}, .causes = FOR(VERTICES), .alters_picture = true},
    {"sort front to back", {{"sort", "front-to-back"}}, .causes = FOR(FILL) | FOR(BANDWIDTH)},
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
    if (recipe->causes == ALWAYS || spec->list)
        return recipe->causes == ALWAYS || recipe->causes & FOR_CALLS;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (recipe->causes >> cause & 1 &&
            (diagnosis->share[cause] >= WORTHWHILE_SHARE || cause == diagnosis->limit))
            return true;
    return false;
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
} Outlook;

static Outlook outlook_of(const Case *spec, const DeviceInfo *device, uint32_t cores) {
    Case resolved = case_copy(spec);
    case_resolve(&resolved);
    case_resolve_for_machine(&resolved, cores, device->type == DEVICE_SOFTWARE);
    Outlook outlook = {case_digest(&resolved), case_is_possible(&resolved, &(Error){""})};
    case_finish(&resolved);
    return outlook;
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
        if (!is_worthwhile(recipe, spec, diagnosis))
            continue;
        Remedy remedy = {.label = recipe->label, .alters_picture = recipe->alters_picture};
        Case changed = case_copy(spec);
        for (size_t flag = 0; flag < COUNT_OF(recipe->flags) && recipe->flags[flag].name; flag++)
            add_flag(&changed, &remedy, recipe->flags[flag]);
        // Constants that serve one object a draw have to give way to whatever merges draws.
        if (i && !outlook_of(&changed, device, cores).possible && spec->options.constants != CONSTANTS_AUTO)
            add_flag(&changed, &remedy, (Flag){"constants", "auto"});
        size_t count = arrlenu(chosen.cases), same = 0;
        digests[count] = outlook_of(&changed, device, cores).digest;
        while (digests[same] != digests[count])
            same++;
        if (same < count) {
            case_finish(&changed);
            continue;
        }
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
