// The result file; several results that are not shards of one become a list of them.
#include "result/json.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "platform/jobs.h"
#include "report/formats/writers.h"

#include <math.h>

static void put_finding(cJSON *json, const Entry *entry) {
    const CaseResult *measured = entry->measured;
    json_put(json, "case", json_text(measured->spec.name));
    json_put(json, "device", json_text(measured->device.name));
    json_put(json, "rule", json_text(measured->spec.rule));
    json_put(json, "finding",
             json_text(finding_names[figure_finding(measured, entry->baseline, METRIC_GPU)]));
    json_put(json, "gpu_ratio", json_figure(figure_ratio(measured, entry->baseline, METRIC_GPU).value));
}

static void put_ratio(cJSON *measured, const Entry *entry, MetricId id) {
    Ratio ratio = figure_ratio(entry->measured, entry->baseline, id);
    cJSON *json = json_put(measured, "ratio", cJSON_CreateObject());
    json_put(json, "metric", json_text(metric_table[id].name));
    json_put(json, "value", json_figure(ratio.value));
    json_put(json, "low", json_figure(ratio.low));
    json_put(json, "high", json_figure(ratio.high));
    double above_ns = figure_ns_above_baseline(entry->measured, entry->baseline);
    if (!isnan(above_ns))
        json_put(measured, "above_baseline_ns", json_figure(above_ns));
}

static cJSON *whole_json(const Result *result) {
    cJSON *json = result_to_json(result), *cases = cJSON_GetObjectItem(json, "cases"), *item, **items = NULL;
    cJSON_ArrayForEach (item, cases) {
        arrput(items, item);
    }
    cJSON *findings = json_put(json, "findings", cJSON_CreateArray());
    ResultGrid grid = grid_make(result, items && !result->dry_run);
    for (const GridScene *scene = grid.scenes; scene < grid.scenes + arrlenu(grid.scenes); scene++) {
        for (const GridRow *row = scene->rows; row < scene->rows + arrlenu(scene->rows); row++) {
            for (const Entry *entry = row->entries; entry < row->entries + arrlenu(row->entries); entry++) {
                const CaseResult *measured = entry->measured;
                if (measured->spec.rule && measured->spec.baseline)
                    put_finding(json_append_object(findings), entry);
                if (items && entry->baseline && measured->status == STATUS_OK)
                    put_ratio(items[measured - result->cases], entry, grid_subject(scene));
            }
        }
    }
    grid_finish(&grid);
    arrfree(items);
    return json;
}

typedef struct {
    const Result *results;
    Stream *texts;
} Printing;

static void print_result(void *context, size_t number) {
    const Printing *printing = context;
    json_print_file(stream_open(&printing->texts[number]), whole_json(&printing->results[number]));
}

void format_json(Stream *out, const FormatInput *input) {
    const Report *report = input->report;
    if (report->json) {
        json_print(out, report->json);
        stream_put_char(out, '\n');
        return;
    }
    if (report->result_count == 1) {
        json_print_file(out, whole_json(report->results));
        return;
    }
    // Each by itself, so that only a few are in memory as trees.
    Printing printing = {report->results, memory_alloc(report->result_count, sizeof(Stream))};
    jobs_run(print_result, &printing, report->result_count, NULL);
    stream_printf(out, "{\"format\": %d, \"results\": [\n", RESULT_FORMAT);
    for (size_t i = 0; i < report->result_count; i++) {
        stream_put(out, i ? "," : "");
        stream_write(out, printing.texts[i].text, printing.texts[i].size);
        free(stream_close(&printing.texts[i]));
    }
    free(printing.texts);
    stream_put(out, "]}\n");
}
