#include "cli/side_review.h"

#include "base/containers.h"
#include "base/text.h"

static bool variable_differs(const Side sides[SIDE_COUNT], const char *name) {
    char *bare = word_trim(name, strcspn(name, "="));
    const char *ours = getenv(bare), *inherited = ours ? ours : "";
    const char *base = side_variable(&sides[SIDE_BASE], name), *new = side_variable(&sides[SIDE_NEW], name);
    free(bare);
    return strcmp(base ? base : inherited, new ? new : inherited) != 0;
}

static bool manifests_differ(const Side sides[SIDE_COUNT]) {
    return variable_differs(sides, "VK_DRIVER_FILES") || variable_differs(sides, "VK_ICD_FILENAMES");
}

// Only names: results are published, and a value may be anything.
static void add_variable_names(const Side sides[SIDE_COUNT], Comparison *comparison) {
    Phrase names = {""};
    for (const Side *side = sides; side < sides + SIDE_COUNT; side++) {
        for (size_t i = 0; i < arrlenu(side->environment); i++) {
            const char *assignment = side->environment[i];
            char *name = word_trim(assignment, strcspn(assignment, "="));
            if (variable_differs(sides, name) && (side == sides || !side_variable(sides, name)))
                phrase_add(&names, ", ", name);
            free(name);
        }
    }
    if (*names.text)
        arrput(comparison->differences, text_format("set for a side: %s", names.text));
}

static void doubt_devices(const Side sides[SIDE_COUNT], const CasePair *pair, Comparison *comparison) {
    if (!device_same(&pair->base->device, &pair->new->device))
        return;
    if (variable_differs(sides, "VK_ICD_FILENAMES") && getenv("VK_DRIVER_FILES") &&
        !variable_differs(sides, "VK_DRIVER_FILES"))
        arrput(comparison->doubts,
               text_copy("VK_DRIVER_FILES is set, and overrides the sides' VK_ICD_FILENAMES: both ran the "
                         "same driver. Give each side VK_DRIVER_FILES."));
    else if (manifests_differ(sides))
        arrput(comparison->doubts,
               text_copy("The sides name different manifests, but report the same driver and version. Check "
                         "that each manifest's library_path leads to its own build."));
    if (variable_differs(sides, STUB_DRIVERS_VARIABLE))
        arrput(comparison->doubts,
               text_copy("The sides name different folders of drivers, but report the same build. Check that "
                         "each holds its own, and that --stub-gpu is given."));
    if (variable_differs(sides, "VK_INSTANCE_LAYERS") || variable_differs(sides, "VK_LOADER_LAYERS_ENABLE"))
        arrput(comparison->doubts,
               text_copy("The sides ask for different layers, but the same ones are active. The loader "
                         "passes over a layer that it cannot find: check its name and VK_ADD_LAYER_PATH."));
}

bool sides_had_their_drivers(const Side sides[SIDE_COUNT], const Comparison *comparison, Error *error) {
    if (!system_is_elevated() || !manifests_differ(sides))
        return true;
    for (const CasePair *pair = comparison->pairs; pair < comparison->pairs + arrlenu(comparison->pairs);
         pair++)
        if (pair->outcome == OUTCOME_COMPARED && device_same(&pair->base->device, &pair->new->device))
            return error_set(
                error, "both sides got the same driver, because Vulkan's loader ignores VK_DRIVER_FILES in "
                       "an elevated process; run dcbench without administrator rights");
    return true;
}

void sides_review(const Side sides[SIDE_COUNT], Comparison *comparison) {
    add_variable_names(sides, comparison);
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++) {
        if (comparison->pairs[i].outcome != OUTCOME_COMPARED)
            continue;
        doubt_devices(sides, &comparison->pairs[i], comparison);
        if (!arrlenu(comparison->differences))
            arrput(comparison->doubts,
                   text_copy("The sides are the same, so this run shows only the machine's noise. Set them "
                             "apart with --base, --new, --base-env or --new-env."));
        break;
    }
}
