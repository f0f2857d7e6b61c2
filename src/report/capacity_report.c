#include "report/capacity_report.h"

#include "analysis/capacity.h"
#include "analysis/prices.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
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
static void hold_option(const char *name, const Case *spec, const Case *measured, Stream *flags,
                        cJSON *groups) {
    const Option *option = option_find(option_table, option_count, name);
    const Options defaults = options_default(), *first = &measured->groups->options;
    bool is_auto = false, same = true;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        is_auto |= option_equal(option, &spec->groups[i].options, &defaults);
        same &= option_equal(option, &measured->groups[i].options, first);
    }
    if (is_auto && same) {
        stream_printf(flags, " --%s=%s", name, option_text(option, first).text);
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
    stream_printf(stream_open(&flags), "--draws=%u", measured->options.draws);
    hold_option("vertices", spec, measured, &flags, groups);
    hold_option("coverage", spec, measured, &flags, groups);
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
    double frame_ms = measured->metrics[case_result_overall_metric(measured)].value;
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
    const Metric *frame = &measured->metrics[case_result_overall_metric(measured)];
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
    double frame_ms = ran ? measured->metrics[case_result_overall_metric(measured)].value : NAN;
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
    json_put(json, "frame_ms", json_figure(ran ? measured->metrics[METRIC_FRAME].value : NAN));
    json_put(json, "cpu_ms", json_figure(ran ? measured->metrics[METRIC_CPU].value : NAN));
    json_put(json, "flags", json_text(rerun.flags));
    json_put(json, "groups", rerun.groups);
    free(rerun.flags);
}

static void add_prices(Section *section, cJSON *json, const char *side, const Prices *prices) {
    static const char *const keys[] = {"frame_ns", "draw_ns", "material_bind_ns", "pipeline_bind_ns"};
    char **row = TEXTS_OF(side);
    for (PriceId id = 0; id < PRICE_COUNT; id++) {
        arrput(row, text_copy(number_figure(prices->ns[id]).text));
        json_put(json, keys[id], json_figure(prices->ns[id]));
    }
    const double errors[] = {prices->mean_error, prices->worst_error};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        arrput(row, isnan(errors[i]) ? text_copy("-") : text_format("%.1f%%", errors[i] * 100));
        json_put(json, i ? "worst_error" : "mean_error", json_figure(errors[i]));
    }
    arrput(section->rows, row);
}

static void add_price_list(Report *report, const Result *probes) {
    const CaseResult *measured = probes->cases;
    Section *section = report_add_section(report, "The device's price list, in nanoseconds");
    section->headings = TEXTS_OF("time", "per\nframe", "per\ndraw", "per material\nbind",
                                 "per pipeline\nbind", "mean\nerror", "worst\nerror");
    cJSON *json = json_put(report->json, "prices", cJSON_CreateObject());
    Prices cpu = prices_fit(measured, SEEN_PROBES, PROBE_COUNT, METRIC_CPU);
    Prices gpu = prices_fit(measured, SEEN_PROBES, PROBE_COUNT, METRIC_GPU);
    add_prices(section, json_put(json, "cpu", cJSON_CreateObject()), "CPU submit", &cpu);
    add_prices(section, json_put(json, "gpu", cJSON_CreateObject()), "GPU", &gpu);
    arrput(section->notes,
           text_format(
               "For direct draws of tiny quads on one thread, with a ring of constants, descriptor sets and "
               "whole pipelines. Fitted to %d frames; the errors are on %d others. A dash is too small to "
               "tell, or not measurable.",
               SEEN_PROBES, PROBE_COUNT - SEEN_PROBES));
    for (size_t i = 0; i < PROBE_COUNT; i++)
        if (row_add_status(&section->notes, &measured[i])) {
            report_add_check(report, "price list", measured[i].status, measured[i].reason);
            break;
        }
}

void capacity_report(Report *report, const Case *cases, const Result *probes, double budget_ms) {
    const Result *result = report->results;
    bool cpu_only = case_result_overall_metric(result->cases) == METRIC_CPU;
    report_add_section(report, "Objects that fit in %g ms%s", budget_ms, cpu_only ? " of CPU submit" : "")
        ->headings =
        TEXTS_OF("case", "objects", cpu_only ? "CPU submit\nms" : "frame\nms", "interval", "bound", "flags");
    cJSON *list = json_put(report->json, "capacity", cJSON_CreateArray());
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        add_answer(report, json_append_object(list), &cases[i], &result->cases[i], budget_ms);
    if (probes->cases)
        add_price_list(report, probes);
    else
        json_put(report->json, "prices", cJSON_CreateNull());
}
