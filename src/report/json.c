// The result file; several results that are not shards of one become a list of them.
#include "result/json.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "report/formats.h"

static cJSON *findings_json(const Result *result) {
    cJSON *findings = cJSON_CreateArray();
    Lineup lineup = lineup_make(result, 1);
    Entry *entries = lineup_entries(&lineup);
    for (const Entry *entry = entries; entry < entries + arrlenu(entries); entry++) {
        const CaseResult *measured = entry->measured;
        if (!measured->spec.rule || !measured->spec.baseline || result->dry_run)
            continue;
        cJSON *json = json_append_object(findings);
        json_put(json, "case", json_text(measured->spec.name));
        json_put(json, "device", json_text(measured->device.name));
        json_put(json, "rule", json_text(measured->spec.rule));
        json_put(json, "finding",
                 json_text(finding_names[figure_finding(measured, entry->baseline, METRIC_GPU)]));
        json_put(json, "gpu_ratio", json_figure(figure_ratio(measured, entry->baseline, METRIC_GPU)));
    }
    arrfree(entries);
    lineup_finish(&lineup);
    return findings;
}

static cJSON *whole_json(const Result *result) {
    cJSON *json = result_to_json(result);
    json_put(json, "findings", findings_json(result));
    return json;
}

void format_json(FILE *out, const FormatInput *input) {
    const Report *report = input->report;
    if (report->json) {
        json_print(out, report->json);
        fputc('\n', out);
        return;
    }
    if (report->result_count == 1) {
        json_print_file(out, whole_json(report->results));
        return;
    }
    // One at a time, so that only one is in memory as a tree.
    fprintf(out, "{\"format\": %d, \"results\": [\n", RESULT_FORMAT);
    for (size_t i = 0; i < report->result_count; i++) {
        fputs(i ? "," : "", out);
        json_print_file(out, whole_json(&report->results[i]));
    }
    fputs("]}\n", out);
}
