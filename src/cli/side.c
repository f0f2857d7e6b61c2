#include "cli/side.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/sweep.h"
#include "options/value.h"
#include "run/rounds.h"

#include <string.h>
#include <strings.h>

static char *name_in(const char *assignment) {
    const char *start = assignment + strspn(assignment, "- ");
    return word_trim(start, strcspn(start, "="));
}

static bool sets_option(const char **assignments, const Option *option) {
    bool found = false;
    for (size_t i = 0; !found && i < arrlenu(assignments); i++) {
        char *name = name_in(assignments[i]);
        found = word_equal(name, option->name);
        free(name);
    }
    return found;
}

// A group's `draws` is its share, which a side's total leaves in force.
static void end_sweep(Assignment *assignments, const Option *option) {
    for (size_t i = 0; i < arrlenu(assignments); i++)
        if (assignments[i].option == option &&
            (assignments[i].group == WHOLE_FRAME || !OPTION_IS(option, draws)))
            assignments[i].swept = false;
}

void sides_replace_lists(const Settings *settings, Assignment **flags, LoadedScene *scenes) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (!sets_option(settings->base, option) || !sets_option(settings->new, option))
            continue;
        for (size_t i = arrlenu(*flags); i--;) {
            if ((*flags)[i].option == option) {
                arrfree((*flags)[i].values);
                arrdel(*flags, i);
            }
        }
        for (size_t i = 0; i < arrlenu(scenes); i++) {
            end_sweep(scenes[i].file.assignments, option);
            for (size_t variant = 0; variant < arrlenu(scenes[i].file.variants); variant++)
                end_sweep(scenes[i].file.variants[variant].assignments, option);
        }
    }
}

static bool set_option(Side *side, const char *name, const char *value, Error *error) {
    const Option *setting = option_find(setting_table, setting_count, name);
    if (setting &&
        (word_equal(name, "device") || word_equal(name, "stub-gpu") || word_equal(name, "validate")))
        return option_set(setting, &side->settings, value, error);
    if (setting && word_equal(name, "cores"))
        return cores_choose(value, &side->settings.core_list, error);
    if (setting)
        return error_set(error, "both sides must be measured alike, so give --%s for the whole command",
                         word_as_flag(setting->name).text);
    if (strchr(value, ',') && option_find(option_table, option_count, name))
        return error_set(error, "a side takes one value, with no comma; a list in --%s sweeps both sides",
                         word_as_flag(name).text);
    for (size_t i = 0; i < arrlenu(side->cases); i++)
        if (!case_set(&side->cases[i], name, value, error))
            return false;
    return true;
}

// As with flags, a switch alone means `on`.
static bool apply_assignment(Side *side, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    char *name = name_in(assignment);
    char *value = equals ? word_trim(equals + 1, strlen(equals + 1)) : text_copy("on");
    arrput(side->texts, name);
    arrput(side->texts, value);
    const Option *option = option_find(option_table, option_count, name);
    bool valid = equals || (option && option_takes_on(option)) || word_equal(name, "validate")
                     ? set_option(side, name, value, error)
                     : error_set(error, "expected OPTION=VALUE, such as threads=4");
    return valid || error_prefix(error, "--%s %s", side->name, word_excerpt(assignment).text);
}

static bool check_variable(const Side *side, const char *assignment, Error *error) {
    size_t length = strcspn(assignment, "= ");
    return (length && assignment[length] == '=') ||
           error_set(error, "--%s-env %s: expected NAME=VALUE", side->name, word_excerpt(assignment).text);
}

const char *side_variable(const Side *side, const char *name) {
    size_t length = strcspn(name, "=");
    for (size_t i = arrlenu(side->environment); i--;)
        if (!(VARIABLES_IGNORE_CASE ? strncasecmp : strncmp)(side->environment[i], name, length) &&
            side->environment[i][length] == '=')
            return side->environment[i] + length + 1;
    return NULL;
}

static bool find_stub(Side *side, Error *error) {
    Settings *settings = &side->settings;
    if (strchr(settings->stub_gpu, ',') || settings->device)
        return error_set(error, "the %s side: give one stub GPU, and no device beside it", side->name);
    const char *const fixed[] = {"LD_PRELOAD", "LD_LIBRARY_PATH", "VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < COUNT_OF(fixed) + stub_driver_count; i++) {
        const char *name = i < COUNT_OF(fixed) ? fixed[i] : stub_drivers[i - COUNT_OF(fixed)].chip_variable;
        if (name && side_variable(side, name))
            return error_set(error,
                             "the %s side: a stub GPU sets %s itself; give --%s stub-gpu=DRIVER:CHIP or "
                             "--%s-env " STUB_DRIVERS_VARIABLE "=FOLDER",
                             side->name, name, side->name, side->name);
    }
    return stub_gpus_find(settings->stub_gpu, side_variable(side, STUB_DRIVERS_VARIABLE), &settings->stubs,
                          error) ||
           error_prefix(error, "the %s side", side->name);
}

bool side_make(const Invocation *invocation, int which, Side *side, Error *error) {
    const Settings *common = &invocation->settings;
    const char **assignments = which == SIDE_BASE ? common->base : common->new;
    *side = (Side){
        .name = which == SIDE_BASE ? "base" : "new",
        .settings = *common,
        .environment = which == SIDE_BASE ? common->base_env : common->new_env,
    };
    for (size_t i = 0; i < arrlenu(invocation->cases); i++)
        arrput(side->cases, case_copy(&invocation->cases[i]));
    for (size_t i = 0; i < arrlenu(assignments); i++)
        if (!apply_assignment(side, assignments[i], error))
            return false;
    for (size_t i = 0; i < arrlenu(side->environment); i++)
        if (!check_variable(side, side->environment[i], error))
            return false;
    if (side->settings.stub_gpu && !find_stub(side, error))
        return false;
    if (rounds_names_all_devices(side->settings.device))
        return error_set(
            error, "a side has one device, not all; to compare two, give --base device=0 --new device=1");
    // In a sweep, an impossible case is a skipped row.
    bool alone = arrlen(side->cases) == 1 && !common->filter && !common->shard;
    return !alone || case_is_possible_once_resolved(side->cases, error) ||
           error_prefix(error, "the %s side", side->name);
}

void side_finish(Side *side) {
    stub_gpus_free(side->settings.stubs);
    cases_free(side->cases);
    texts_free(side->texts);
}
