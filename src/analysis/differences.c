#include "analysis/differences.h"

#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_SENTENCES = 24 };
static const double UNLIKE_CLOCKS = 1.1;

static bool has_text(char *const *texts, const char *text) {
    for (size_t i = 0; i < arrlenu(texts); i++)
        if (!strcmp(texts[i], text))
            return true;
    return false;
}

// Takes the sentence. Most are true of many cases, and are said once.
static void add_once(char ***sentences, char *sentence) {
    size_t count = arrlenu(*sentences);
    if (count <= MOST_SENTENCES && !has_text(*sentences, sentence))
        arrput(*sentences, text_copy(count < MOST_SENTENCES ? sentence : "And more."));
    free(sentence);
}

static void add_texts(char ***sentences, const char *what, const char *base, const char *new) {
    if (strcmp(base, new) != 0)
        add_once(sentences, text_format("%s: %s -> %s", what, *base ? base : "none", *new ? new : "none"));
}

// Takes the texts.
static void add_made_texts(char ***sentences, const char *what, char *base, char *new) {
    add_texts(sentences, what, base, new);
    free(base);
    free(new);
}

static char *layers_of(const DeviceInfo *device) {
    Stream text;
    stream_open(&text);
    for (uint32_t i = 0; i < device->layer_count; i++)
        stream_printf(&text, "%s%s", i ? ", " : "", device->layers[i]);
    return stream_close(&text);
}

// Those that `other` does not have with the same value.
static char *variables_of(const Result *result, const Result *other) {
    Stream text;
    stream_open(&text);
    for (size_t i = 0; i < arrlenu(result->environment); i++)
        if (!has_text(other->environment, result->environment[i]))
            stream_printf(&text, "%s%s", text.size ? " " : "", result->environment[i]);
    return stream_close(&text);
}

void differences_of_devices(char ***sentences, const DeviceInfo *base, const DeviceInfo *new) {
    bool no_base = device_same(base, &UNOPENED_DEVICE), no_new = device_same(new, &UNOPENED_DEVICE);
    if (no_base || no_new) {
        add_texts(sentences, "device", no_base ? "" : base->name, no_new ? "" : new->name);
        return;
    }
    add_texts(sentences, "device", base->name, new->name);
    if (!strcmp(base->name, new->name))
        add_made_texts(sentences, "device index", text_format("%u", base->index),
                       text_format("%u", new->index));
    add_texts(sentences, "driver", base->driver, new->driver);
    if (base->driver_id && new->driver_id && !strcmp(base->driver, new->driver))
        add_made_texts(sentences, "driver build", text_format("%016" PRIx64, base->driver_id),
                       text_format("%016" PRIx64, new->driver_id));
    add_made_texts(sentences, "layers", layers_of(base), layers_of(new));
}

static char *setting_text(double value) {
    return isnan(value) ? text_copy("auto") : text_format("%.10g", value);
}

static void add_measurements(char ***sentences, const Measurement *base, const Measurement *new) {
    add_made_texts(sentences, "measuring method", text_format("version %u", base->version),
                   text_format("version %u", new->version));
    add_texts(sentences, "--instructions", base->counts_instructions ? "on" : "off",
              new->counts_instructions ? "on" : "off");
    // The first version did not store the rest.
    if (base->version < 2 || new->version < 2)
        return;
    add_made_texts(sentences, "frames", setting_text(base->frames), setting_text(new->frames));
    add_made_texts(sentences, "warmup", setting_text(base->warmup), setting_text(new->warmup));
    add_made_texts(sentences, "duration", setting_text(base->duration_s), setting_text(new->duration_s));
}

void differences_of_runs(char ***sentences, const Result *base, const Result *new) {
    add_made_texts(sentences, "variables", variables_of(base, new), variables_of(new, base));
    add_texts(sentences, "CPU", base->host.cpu, new->host.cpu);
    add_made_texts(sentences, "usable cores", text_format("%u", base->host.cores),
                   text_format("%u", new->host.cores));
    if (*base->host.core_list && *new->host.core_list)
        add_texts(sentences, "cores", base->host.core_list, new->host.core_list);
    add_texts(sentences, "governor", base->host.governor, new->host.governor);
    add_texts(sentences, "system", base->host.os, new->host.os);
    add_texts(sentences, "dcbench", base->version, new->version);
    add_measurements(sentences, &base->measurement, &new->measurement);
    add_texts(sentences, "in_process", base->in_process ? "on" : "off", new->in_process ? "on" : "off");
    add_made_texts(sentences, "fps_cap", text_format("%g", base->fps_cap), text_format("%g", new->fps_cap));
}

static void add_named_option(char ***sentences, bool is_workload, const char *name, const char *group,
                             const char *base, const char *new) {
    char *what =
        text_format("%s %s%s%s", is_workload ? "workload" : "option", name, *group ? " of " : "", group);
    add_texts(sentences, what, base, new);
    free(what);
}

static void add_option(char ***sentences, const Option *option, int group, const CaseResult *base,
                       const CaseResult *new) {
    ValueText from, to;
    const char *base_text = case_result_option(base, option, group, &from),
               *new_text = case_result_option(new, option, group, &to);
    if (strcmp(base_text, new_text) != 0)
        add_named_option(sentences, option->role == ROLE_WORKLOAD, option->name,
                         group == NO_GROUP ? "" : new->spec.groups[group].name, base_text, new_text);
}

// Those of `holder`, which is one of the two.
static void add_unknown_options(char ***sentences, const CaseResult *holder, const CaseResult *base,
                                const CaseResult *new, bool workload_only) {
    for (size_t i = 0; i < arrlenu(holder->unknown_options); i++) {
        const UnknownOption *option = &holder->unknown_options[i];
        const Option *known = option_find(option_table, option_count, option->name);
        bool is_workload = unknown_option_may_be_workload(option);
        if (workload_only && !is_workload)
            continue;
        if (known && option->group == NO_GROUP) {
            add_option(sentences, known, NO_GROUP, base, new);
            continue;
        }
        const char *from = unknown_options_find(base->unknown_options, option->group, option->name);
        const char *to = unknown_options_find(new->unknown_options, option->group, option->name);
        if (!known || !known->per_group)
            add_named_option(sentences, is_workload, option->name,
                             option->group == NO_GROUP ? "" : holder->spec.groups[option->group].name,
                             from ? from : "", to ? to : "");
    }
}

static void add_options(char ***sentences, const CaseResult *base, const CaseResult *new,
                        bool workload_only) {
    const Case *from = &base->spec, *to = &new->spec;
    if (base->list_digest != new->list_digest)
        add_once(sentences, text_copy("workload: another list of draws"));
    bool both_ran = base->status == STATUS_OK && new->status == STATUS_OK;
    bool groups_match = from->group_count == to->group_count;
    if (!groups_match)
        add_once(sentences, text_format("workload groups: %u -> %u", from->group_count, to->group_count));
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if ((workload_only && option->role != ROLE_WORKLOAD) || (!both_ran && option_is_implied(option)) ||
            !case_takes(from, option))
            continue;
        if (!option->per_group || !groups_match)
            add_option(sentences, option, NO_GROUP, base, new);
        for (uint32_t i = 0; option->per_group && groups_match && i < from->group_count; i++)
            add_option(sentences, option, (int)i, base, new);
    }
    add_unknown_options(sentences, base, base, new, workload_only);
    add_unknown_options(sentences, new, base, new, workload_only);
}

char *differences_of_workloads(const CaseResult *base, const CaseResult *new) {
    char **sentences = NULL;
    add_options(&sentences, base, new, true);
    Stream text;
    stream_put(stream_open(&text), "not compared, as the frames differ");
    for (size_t i = 0; i < arrlenu(sentences); i++) {
        stream_printf(&text, "; %s", sentences[i]);
        free(sentences[i]);
    }
    arrfree(sentences);
    return stream_close(&text);
}

static bool hashes_disagree(const CaseResult *base, const CaseResult *new) {
    return base->picture.checked && new->picture.checked && base->picture.hash != new->picture.hash &&
           !strcmp(base->device.name, new->device.name) && !strcmp(base->device.driver, new->device.driver) &&
           base->device.driver_id == new->device.driver_id &&case_result_same_workload(base, new);
}

void differences_of_disjoint_runs(char ***sentences, const Result *base, const Result *new) {
    add_once(sentences, text_copy("cases: the two have none in common"));
    if (base->cases && new->cases)
        differences_of_devices(sentences, &base->cases->device, &new->cases->device);
}

void differences_of_cases(char ***sentences, const CaseResult *base, const CaseResult *new) {
    add_options(sentences, base, new, false);
    if (hashes_disagree(base, new))
        add_once(sentences, text_copy("picture: its hash differs, on the same driver"));
}

void differences_of_clocks(char ***sentences, const CaseResult *base, const CaseResult *new) {
    // The sentence has no figures, so that it is said once.
    if (fabs(log(new->clock_ghz / base->clock_ghz)) > log(UNLIKE_CLOCKS))
        add_once(sentences,
                 text_format("CPU clock: over %.0f%% %s on the new side", 100 * (UNLIKE_CLOCKS - 1),
                             new->clock_ghz > base->clock_ghz ? "faster" : "slower"));
}
