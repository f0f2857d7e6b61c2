#include "report/real_frame.h"

#include "analysis/call_prices.h"
#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "report/number.h"

#include <math.h>

// Calls with less of the Vulkan time than this share one row of the table.
static const double SMALLEST_ROW = 0.005;

static const OtherCall *other_calls(const DiagnosisFacts *facts) {
    return facts->spec->list ? facts->spec->list->other_calls : NULL;
}

static double priced_ms(const DiagnosisFacts *facts) {
    return call_prices_add_up(other_calls(facts), facts->prices).total_ms;
}

double real_frame_vulkan_ms(const DiagnosisFacts *facts) {
    return facts->frame->metrics[METRIC_CPU].value + priced_ms(facts);
}

static void add_row(Section *section, const char *name, const char *label, double count, double ms) {
    arrput(section->rows, TEXTS_OF(name, label, number_count(count).text, number_figure(ms).text));
}

void real_frame_add_other_calls(Report *report, const DiagnosisFacts *facts) {
    const OtherCall *calls = other_calls(facts);
    json_put(report->json, "vulkan_ms", json_figure(real_frame_vulkan_ms(facts)));
    json_put(report->json, "priced_ms", json_figure(priced_ms(facts)));
    cJSON *list = json_put(report->json, "other_calls", cJSON_CreateArray());
    if (!calls)
        return;
    Section *section = report_add_section(report, "Calls that the replay leaves out");
    section->headings = TEXTS_OF("function", "priced as", "calls", "CPU\nms");
    double small_count = 0, small_ms = 0, least_ms = SMALLEST_ROW * real_frame_vulkan_ms(facts);
    for (const OtherCall *call = calls; call < calls + arrlenu(calls); call++) {
        double ms = call_price_ms(call, facts->prices);
        const char *label = isnan(ms) ? NULL : call_price_label(call->name.text);
        cJSON *json = json_append_object(list);
        json_put(json, "name", json_text(call->name.text));
        json_put(json, "count", cJSON_CreateNumber(call->count));
        json_put(json, "priced_as", json_text(label));
        json_put(json, "cpu_ms", json_figure(ms));
        if (ms < least_ms) {
            small_count += call->count;
            small_ms += ms;
        } else {
            add_row(section, call->name.text, label ? label : "no price", call->count, ms);
        }
    }
    if (small_count > 0)
        add_row(section, "all others", "", small_count, small_ms);
    arrput(section->notes, text_copy("Each has the price of the most similar case of dcbench calls."));
}

char *real_frame_cost_line(const DiagnosisFacts *facts) {
    NumberText total = number_figure(real_frame_vulkan_ms(facts));
    if (!(priced_ms(facts) > 0))
        return text_format("This frame's Vulkan calls take %s ms of CPU time.", total.text);
    return text_format("This frame's Vulkan calls take %s ms of CPU time: %s ms replayed, and %s ms priced.",
                       total.text, number_figure(facts->frame->metrics[METRIC_CPU].value).text,
                       number_figure(priced_ms(facts)).text);
}

static char *share_line(const char *whole, double whole_ms, double vulkan_ms, double saving_ms) {
    if (vulkan_ms > whole_ms)
        return text_format("Here the Vulkan calls take longer than your %s of %g ms. Measure on the machine "
                           "and driver that gave that time.",
                           whole, whole_ms);
    double share = 100 * vulkan_ms / whole_ms;
    return saving_ms > 0 ? text_format("The Vulkan calls are about %.3g%% of your %s of %g ms, and a remedy "
                                       "can save only from that. The best clear gain was %.3g%%.",
                                       share, whole, whole_ms, 100 * saving_ms / whole_ms)
                         : text_format("The Vulkan calls are about %.3g%% of your %s of %g ms, and a remedy "
                                       "can save only from that.",
                                       share, whole, whole_ms);
}

void real_frame_add_shares(Report *report, char ***lines, const DiagnosisFacts *facts, double saving_ms) {
    const struct {
        const char *key, *label;
        double ms;
    } wholes[] = {{"real_frame", "frame", facts->real_frame_ms},
                  {"real_cpu", "render thread's time", facts->real_cpu_ms}};
    double vulkan_ms = real_frame_vulkan_ms(facts);
    for (size_t i = 0; i < COUNT_OF(wholes); i++) {
        cJSON *json = json_put(report->json, wholes[i].key,
                               wholes[i].ms > 0 ? cJSON_CreateObject() : cJSON_CreateNull());
        if (!(wholes[i].ms > 0))
            continue;
        json_put(json, "ms", json_figure(wholes[i].ms));
        json_put(json, "vulkan_share", json_figure(vulkan_ms / wholes[i].ms));
        json_put(json, "most_saved_share", json_figure(saving_ms / wholes[i].ms));
        arrput(*lines, share_line(wholes[i].label, wholes[i].ms, vulkan_ms, saving_ms));
    }
    bool has_shares = facts->real_frame_ms + facts->real_cpu_ms > 0;
    if (has_shares && facts->spec->options.caches == CACHES_WARM)
        arrput(*lines, text_copy("Those shares are with warm caches; --caches=cold times the calls as they "
                                 "run between a program's other work."));
    if (!has_shares && facts->spec->list)
        arrput(
            *lines,
            text_copy("Give your program's own frame time with --frame-ms to see what share of it that is."));
}
