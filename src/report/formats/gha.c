// For github-action-benchmark's customSmallerIsBetter. What was not measured is left out: it would count as
// 0.
#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "report/formats/writers.h"

#include <math.h>

static void put_owned_text(cJSON *json, const char *key, char *text) {
    json_put(json, key, json_text(text));
    free(text);
}

static void add_case(cJSON *list, const ResultGrid *grid, const Entry *entry) {
    static const MetricId ids[] = {METRIC_CPU,  METRIC_GPU,      METRIC_FRAME,
                                   METRIC_CALL, METRIC_GPU_CALL, METRIC_INSTRUCTIONS};
    const Run *run = &grid->runs[entry->run];
    char *name = grid_unique_name(grid, entry);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const Metric *metric = &entry->measured->metrics[ids[i]];
        if (isnan(metric->value))
            continue;
        cJSON *json = json_append_object(list);
        put_owned_text(json, "name", text_format("%s %s", name, metric_table[ids[i]].name));
        json_put(json, "unit", json_text(metric_table[ids[i]].unit));
        json_put(json, "value", json_figure(metric->value));
        if (!isnan(metric->high - metric->low))
            put_owned_text(json, "range", text_format("± %.3g", (metric->high - metric->low) / 2));
        put_owned_text(json, "extra",
                       text_format("%s\n%s\n%s%s", run->device->name, run->device->driver,
                                   run->result->host.cpu,
                                   result_is_whole(run->result) ? "" : "\nThe run is incomplete."));
    }
    free(name);
}

void format_gha(Stream *out, const FormatInput *input) {
    cJSON *list = cJSON_CreateArray();
    Entry *entries = grid_entries(&input->grid);
    for (size_t i = 0; i < arrlenu(entries); i++)
        add_case(list, &input->grid, &entries[i]);
    arrfree(entries);
    json_print_file(out, list);
}
