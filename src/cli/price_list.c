#include "cli/price_list.h"

#include "analysis/prices.h"
#include "base/containers.h"
#include "base/text.h"
#include "options/sweep.h"
#include "options/value.h"
#include "report/number.h"
#include "result/json.h"

#include <math.h>

typedef struct {
    uint32_t draws, batch;
    Pattern pattern;
} Probe;

// The fit sees the first ones; the others have counts and mixtures of their own.
enum { SEEN_PROBES = 6 };
static const Probe PROBES[] = {
    {4000, 1, PATTERN_SAME},      {16000, 1, PATTERN_SAME},     {4000, 1, PATTERN_MATERIAL},
    {16000, 1, PATTERN_MATERIAL}, {4000, 1, PATTERN_SHADER},    {16000, 1, PATTERN_SHADER},
    {8000, 1, PATTERN_RANDOM},    {12000, 2, PATTERN_MATERIAL}, {10000, 3, PATTERN_SHADER},
};
// A software device takes about this much longer over a draw.
enum { SOFTWARE_DIVISOR = 8 };

// Quads of under a pixel, so that the calls are all that there is.
static Case probe_case(Probe probe, const DeviceInfo *device) {
    Group group = {.options = options_default()};
    Options *options = &group.options;
    options->draws = probe.draws / (device->type == DEVICE_SOFTWARE ? SOFTWARE_DIVISOR : 1);
    options->batch = probe.batch;
    options->pattern = probe.pattern;
    options->vertices = (Range){4, 4};
    options->meshes = 1;
    options->size = (Size){256, 256};
    options->coverage = 1e-5;
    options->texture_size = 32;
    return case_copy(&(Case){.name = "price list", .options = *options, .groups = &group, .group_count = 1});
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

void price_list_report(Report *report, const Result *probes) {
    const CaseResult *measured = probes->cases;
    Section *section = report_add_section(report, "The device's price list, in nanoseconds");
    section->headings = TEXTS_OF("time", "per\nframe", "per\ndraw", "per material\nbind",
                                 "per pipeline\nbind", "mean\nerror", "worst\nerror");
    cJSON *json = json_put(report->json, "prices", cJSON_CreateObject());
    Prices cpu = prices_fit(measured, SEEN_PROBES, COUNT_OF(PROBES), METRIC_CPU);
    Prices gpu = prices_fit(measured, SEEN_PROBES, COUNT_OF(PROBES), METRIC_GPU);
    add_prices(section, json_put(json, "cpu", cJSON_CreateObject()), "CPU submit", &cpu);
    add_prices(section, json_put(json, "gpu", cJSON_CreateObject()), "GPU", &gpu);
    arrput(
        section->notes,
        text_format("For direct draws of tiny quads, with a ring of constants and one thread. Fitted to %d "
                    "frames; the errors are on %zu others. A dash is too small to tell, or not measurable.",
                    SEEN_PROBES, COUNT_OF(PROBES) - SEEN_PROBES));
    for (size_t i = 0; i < COUNT_OF(PROBES); i++)
        if (row_add_status(&section->notes, &measured[i])) {
            report_add_check(report, "price list", measured[i].status, measured[i].reason);
            break;
        }
}

ExitCode price_list_measure(Inquiry *inquiry, const DeviceInfo *device, Result *probes, Error *error) {
    Case *cases = NULL;
    for (size_t i = 0; i < COUNT_OF(PROBES); i++)
        arrput(cases, probe_case(PROBES[i], device));
    ExitCode code = inquiry_measure(inquiry, cases, STEP_BRIEF, probes, error);
    cases_free(cases);
    return code;
}
