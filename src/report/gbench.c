// Google Benchmark's JSON. Cases without times are left out: its readers would take them for zero.
#include "analysis/figures.h"
#include "base/containers.h"
#include "base/json_build.h"
#include "report/formats.h"

#include <math.h>

static void put_context(cJSON *context, const Run *run) {
    json_put(context, "date", json_text(run->result->date));
    json_put(context, "executable", json_text("dcbench"));
    json_put(context, "num_cpus", json_figure(run->result->host.cores));
    json_put(context, "cpu", json_text(run->result->host.cpu));
    json_put(context, "device", json_text(run->device->name));
    json_put(context, "driver", json_text(run->device->driver));
    json_put(context, "json_schema_version", json_figure(1));
}

static void put_benchmark(cJSON *json, const CaseResult *measured, const char *name) {
    json_put(json, "name", json_text(name));
    json_put(json, "run_name", json_text(name));
    json_put(json, "run_type", json_text("iteration"));
    json_put(json, "repetitions", json_figure(1));
    json_put(json, "repetition_index", json_figure(0));
    json_put(json, "threads", json_figure(MAX(measured->spec.options.threads, 1)));
    json_put(json, "iterations", json_figure((double)MAX(case_result_rounds(measured), 1)));
    json_put(json, "real_time", json_figure(measured->metrics[METRIC_FRAME].value));
    json_put(json, "cpu_time", json_figure(measured->metrics[METRIC_CPU].value));
    json_put(json, "time_unit", json_text("ms"));
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (!isnan(measured->metrics[id].value))
            json_put(json, metric_table[id].name, json_figure(measured->metrics[id].value));
    for (CountId id = 0; id < COUNT_KINDS; id++)
        if (!isnan(figure_count(measured, id)))
            json_put(json, count_table[id].name, json_figure(figure_count(measured, id)));
}

void format_gbench(FILE *out, const FormatInput *input) {
    cJSON *json = cJSON_CreateObject(), *context = json_put(json, "context", cJSON_CreateObject());
    if (arrlenu(input->lineup.runs))
        put_context(context, input->lineup.runs);
    cJSON *benchmarks = json_put(json, "benchmarks", cJSON_CreateArray());
    Entry *entries = lineup_entries(&input->lineup);
    for (size_t i = 0; i < arrlenu(entries); i++) {
        const Metric *metrics = entries[i].measured->metrics;
        if (isnan(metrics[METRIC_FRAME].value) || isnan(metrics[METRIC_CPU].value))
            continue;
        char *name = lineup_unique_name(&input->lineup, &entries[i]);
        put_benchmark(json_append_object(benchmarks), entries[i].measured, name);
        free(name);
    }
    arrfree(entries);
    json_print_file(out, json);
}
