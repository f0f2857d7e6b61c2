// Google Benchmark's JSON. Cases without times are left out: its readers would take them for zero.
#include "analysis/figures.h"
#include "base/containers.h"
#include "base/json_build.h"
#include "report/formats/writers.h"

#include <math.h>

static void put_context(cJSON *context, const Run *run) {
    json_put(context, "date", json_text(run->result->date));
    json_put(context, "executable", json_text("dcbench"));
    json_put(context, "num_cpus", json_figure(run->result->host.cores));
    json_put(context, "cpu", json_text(run->result->host.cpu));
    json_put(context, "device", json_text(run->device->name));
    json_put(context, "driver", json_text(run->device->driver));
    json_put(context, "complete", cJSON_CreateBool(result_is_whole(run->result)));
    // Bencher's reader needs the key. Results do not store the caches.
    json_put(context, "caches", cJSON_CreateArray());
    json_put(context, "json_schema_version", json_figure(1));
}

// A stored result may have a metric's value without its rounds.
static double value_in_round(const Metric *metric, size_t round) {
    return round < arrlenu(metric->rounds) && !isnan(metric->value) ? metric->rounds[round] : metric->value;
}

static const Metric *real_time(const CaseResult *measured) {
    return &measured->metrics[case_result_overall_metric(measured)];
}

static const Metric *cpu_time(const CaseResult *measured) {
    return &measured->metrics[metric_on_cpu(&measured->spec)];
}

// A round is a repetition, which is what compare.py's test needs. Its table prints whole units.
static void put_repetition(cJSON *json, const CaseResult *measured, const char *name, size_t family,
                           size_t round, size_t rounds) {
    double frames = measured->frames == COUNT_UNKNOWN ? 0 : (double)measured->frames;
    double unit_ns = measured->spec.call ? 1 : 1e6;
    json_put(json, "name", json_text(name));
    json_put(json, "family_index", json_figure((double)family));
    json_put(json, "per_family_instance_index", json_figure(0));
    json_put(json, "run_name", json_text(name));
    json_put(json, "run_type", json_text("iteration"));
    json_put(json, "repetitions", json_figure((double)rounds));
    json_put(json, "repetition_index", json_figure((double)round));
    json_put(json, "threads", json_figure(MAX(measured->spec.options.threads, 1)));
    json_put(json, "iterations", json_figure(fmax(floor(frames / (double)rounds), 1)));
    json_put(json, "real_time", json_figure(unit_ns * value_in_round(real_time(measured), round)));
    json_put(json, "cpu_time", json_figure(unit_ns * value_in_round(cpu_time(measured), round)));
    json_put(json, "time_unit", json_text("ns"));
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (!isnan(measured->metrics[id].value))
            json_put(json, metric_table[id].name, json_figure(value_in_round(&measured->metrics[id], round)));
    for (CountId id = 0; id < COUNT_KINDS; id++)
        if (!isnan(figure_count(measured, id)))
            json_put(json, count_table[id].name, json_figure(figure_count(measured, id)));
}

void format_gbench(Stream *out, const FormatInput *input) {
    cJSON *json = cJSON_CreateObject(), *context = json_put(json, "context", cJSON_CreateObject());
    if (arrlenu(input->grid.runs))
        put_context(context, input->grid.runs);
    cJSON *benchmarks = json_put(json, "benchmarks", cJSON_CreateArray());
    Entry *entries = grid_entries(&input->grid);
    for (size_t i = 0; i < arrlenu(entries); i++) {
        const Metric *real = real_time(entries[i].measured), *cpu = cpu_time(entries[i].measured);
        if (isnan(real->value) || isnan(cpu->value))
            continue;
        char *name = grid_unique_name(&input->grid, &entries[i]);
        size_t rounds = MAX(MIN(arrlenu(real->rounds), arrlenu(cpu->rounds)), 1);
        for (size_t round = 0; round < rounds; round++)
            put_repetition(json_append_object(benchmarks), entries[i].measured, name, i, round, rounds);
        free(name);
    }
    arrfree(entries);
    json_print_file(out, json);
}
