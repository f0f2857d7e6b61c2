#include "analysis/capacity.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "cli/capacity_search.h"
#include "cli/price_list.h"
#include "options/value.h"
#include "report/number.h"
#include "result/json.h"

#include <math.h>

// What gives the measured case again.
typedef struct {
    char *flags;   // To add to the command line.
    cJSON *groups; // {"GROUP": {"OPTION": VALUE}} to set in the scene as well; empty if the flags are enough.
} Rerun;

// Holds an `auto` at what it was resolved to: by a flag, unless that would change another group.
static void hold_option(const char *name, const Case *spec, const Case *measured, FILE *flags,
                        cJSON *groups) {
    const Option *option = option_find(option_table, option_count, name);
    const Options defaults = options_default(), *first = &measured->groups->options;
    bool is_auto = false, same = true;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        is_auto |= option_equal(option, &spec->groups[i].options, &defaults);
        same &= option_equal(option, &measured->groups[i].options, first);
    }
    if (is_auto && same) {
        fprintf(flags, " --%s=%s", name, option_text(option, first).text);
        return;
    }
    Case unheld = case_copy(spec);
    unheld.options.draws = measured->options.draws;
    case_resolve(&unheld);
    for (uint32_t i = 0; i < spec->group_count; i++) {
        const Group *group = &measured->groups[i];
        if (option_equal(option, &unheld.groups[i].options, &group->options))
            continue;
        cJSON *values = cJSON_GetObjectItemCaseSensitive(groups, group->name);
        json_put(values ? values : json_put(groups, group->name, cJSON_CreateObject()), name,
                 option_json(option, &group->options));
    }
    case_finish(&unheld);
}

static Rerun rerun_of(const Case *spec, const Case *measured) {
    Stream flags;
    cJSON *groups = cJSON_CreateObject();
    fprintf(stream_open(&flags), "--draws=%u", measured->options.draws);
    hold_option("vertices", spec, measured, flags.out, groups);
    hold_option("coverage", spec, measured, flags.out, groups);
    return (Rerun){stream_close(&flags), groups};
}

static void add_group_notes(Section *section, const Case *spec, const cJSON *groups) {
    for (const cJSON *group = groups->child; group; group = group->next) {
        char *values = cJSON_PrintUnformatted(group);
        arrput(section->notes,
               text_format("%s: before using the flags, set %.*s in the scene's group \"%s\".", spec->name,
                           (int)strlen(values) - 2, values + 1, group->string));
        cJSON_free(values);
    }
}

typedef struct {
    uint32_t objects;
    const char *caveat; // NULL if the frame met the budget.
} Answer;

static Answer answer_of(const CaseResult *measured, double budget_ms) {
    double frame_ms = measured->metrics[METRIC_FRAME].value;
    uint32_t objects = measured->spec.options.draws;
    if (capacity_is_met(budget_ms, frame_ms))
        return (Answer){objects, NULL};
    if (frame_ms > budget_ms && objects == measured->spec.group_count)
        return (Answer){0, "even the fewest objects take longer than the budget"};
    if (frame_ms < budget_ms && objects == LIMIT_OBJECTS)
        return (Answer){objects, "the most objects that a frame can have do not fill the budget"};
    return (Answer){objects,
                    frame_ms > budget_ms
                        ? "the nearest frame is over the budget: the times are noisy or move in steps"
                        : "the nearest frame is under the budget: the times are noisy or move in steps, "
                          "or the device takes no more objects"};
}

static char **answer_row(const Case *spec, const CaseResult *measured, Answer answer, Rerun rerun,
                         Bound bound) {
    const Metric *frame = &measured->metrics[METRIC_FRAME];
    char **row = TEXTS_OF(spec->name);
    if (row_add_status(&row, measured))
        return row;
    arrput(row, text_format("%u", answer.objects));
    arrput(row, text_copy(number_figure(frame->value).text));
    arrput(row, isnan(frame->low) ? text_copy("-")
                                  : text_format("%s to %s", number_figure(frame->low).text,
                                                number_figure(frame->high).text));
    arrput(row, text_copy(bound ? bound_names[bound] : "-"));
    arrput(row, text_format("%s%s", rerun.flags, rerun.groups->child ? " (see below)" : ""));
    return row;
}

static void add_answer(Report *report, cJSON *json, const Case *spec, const CaseResult *measured,
                       double budget_ms) {
    Section *section = &arrlast(report->sections);
    bool ran = measured->status == STATUS_OK;
    Answer answer = ran ? answer_of(measured, budget_ms) : (Answer){0, measured->reason};
    Rerun rerun = ran ? rerun_of(spec, &measured->spec) : (Rerun){NULL, cJSON_CreateObject()};
    double frame_ms = ran ? measured->metrics[METRIC_FRAME].value : NAN;
    arrput(section->rows, answer_row(spec, measured, answer, rerun, result_bound(report->results, measured)));
    if (ran && answer.caveat)
        arrput(section->notes, text_format("%s: %s.", spec->name, answer.caveat));
    add_group_notes(section, spec, rerun.groups);
    // A frame that stayed under the budget does fit, if with room to spare.
    bool missed = ran && answer.caveat && frame_ms > budget_ms;
    char *message = !ran || missed
                        ? text_copy(answer.caveat)
                        : text_format("%u objects fit in %g ms%s%s", answer.objects, budget_ms,
                                      answer.caveat ? "; " : "", answer.caveat ? answer.caveat : "");
    arrput(report->checks,
           ((Check){text_copy(spec->name), missed ? STATUS_FAILED : measured->status, message}));
    json_put(json, "name", json_text(spec->name));
    json_put(json, "status", json_text(status_names[measured->status]));
    json_put(json, "reason", json_text(answer.caveat));
    json_put(json, "objects", ran ? cJSON_CreateNumber(answer.objects) : cJSON_CreateNull());
    json_put(json, "frame_ms", json_figure(frame_ms));
    json_put(json, "flags", json_text(rerun.flags));
    json_put(json, "groups", rerun.groups);
    free(rerun.flags);
}

static ExitCode conclude(const Inquiry *inquiry, Result *result, const Result *probes, Error *error) {
    Report report = inquiry_start_report(inquiry, result);
    report_add_section(&report, "Objects that fit in %g ms", inquiry->budget_ms)->headings =
        TEXTS_OF("case", "objects", "frame\nms", "interval", "bound", "flags");
    cJSON *list = json_put(report.json, "capacity", cJSON_CreateArray());
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        add_answer(&report, json_append_object(list), &inquiry->invocation->cases[i], &result->cases[i],
                   inquiry->budget_ms);
    if (probes->cases)
        price_list_report(&report, probes);
    else
        json_put(report.json, "prices", cJSON_CreateNull());
    ExitCode code =
        result_exit_code(probes) == EXIT_CASE_FAILED ? EXIT_CASE_FAILED : result_exit_code(result);
    return inquiry_write(inquiry, &report, code, error);
}

static const DeviceInfo *device_that_ran(const Result *result) {
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        if (result->cases[i].status == STATUS_OK)
            return &result->cases[i].device;
    return NULL;
}

static ExitCode capacity(const Invocation *invocation, Error *error) {
    for (size_t i = 0; i < arrlenu(invocation->cases); i++)
        if (invocation->cases[i].list) {
            error_format(error, "%s lists its draws, so their number cannot vary; try dcbench diagnose",
                         invocation->cases[i].name);
            return EXIT_BAD_INPUT;
        }
    Inquiry inquiry;
    ExitCode code = inquiry_start(&inquiry, invocation, error);
    if (code != EXIT_DONE)
        return code;
    if (invocation->settings.dry_run)
        return inquiry_dry_run(&inquiry, invocation->cases, error);
    Result result, probes;
    result_init(&result, &invocation->settings);
    result_init(&probes, &invocation->settings);
    code = capacity_search(&inquiry, &result, error);
    if (code == EXIT_DONE && device_that_ran(&result))
        code = price_list_measure(&inquiry, device_that_ran(&result), &probes, error);
    if (code == EXIT_DONE)
        code = conclude(&inquiry, &result, &probes, error);
    result_finish(&result);
    result_finish(&probes);
    return code;
}

const Command command_capacity = {
    .name = "capacity",
    .operands = "[--budget=MS] [OPTION...] [SCENE...]",
    .summary = "Find how many objects fit in a frame budget, and what each call costs.",
    .takes_scenes = true,
    .default_scene = "patterns",
    .run = capacity,
};
