#include "analysis/function_growth.h"
#include "base/containers.h"
#include "base/version.h"
#include "report/verdicts.h"
#include "result/fields.h"
#include "result/json.h"

static void put_metrics(cJSON *json, const CasePair *pair) {
    cJSON *metrics = json_put(json, "metrics", cJSON_CreateObject());
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        if (!metric_set_has(pair->judged, id))
            continue;
        MetricVerdict verdict = verdict_as_shown(pair->metrics[id], id);
        cJSON *entry = json_put(metrics, metric_table[id].name, cJSON_CreateObject());
        json_put(entry, "verdict", json_text(verdict_name(verdict.verdict)));
        json_put(entry, "ratio", json_figure(verdict.ratio));
        json_put(entry, "low", json_figure(verdict.low));
        json_put(entry, "high", json_figure(verdict.high));
        json_put(entry, "interval_level", cJSON_CreateNumber(verdict.level));
        json_put(entry, "base", json_figure(pair->base->metrics[id].value));
        json_put(entry, "new", json_figure(pair->new->metrics[id].value));
        if (verdict.reason)
            json_put(entry, "reason", json_text(verdict.reason));
    }
}

static void put_counts(cJSON *json, const CasePair *pair) {
    cJSON *counts = json_put(json, "counts", cJSON_CreateObject());
    for (int id = 0; id < COUNT_KINDS; id++) {
        cJSON *entry = json_put(counts, count_table[id].name, cJSON_CreateObject());
        json_put(entry, "verdict", json_text(verdict_name(pair->counts[id])));
        field_write(&(Field){.key = "base", .kind = FIELD_COUNT64}, &pair->base->counts[id], entry);
        field_write(&(Field){.key = "new", .kind = FIELD_COUNT64}, &pair->new->counts[id], entry);
    }
}

static void put_growth(cJSON *json, const CasePair *pair) {
    FunctionCount *grown = function_growth(pair->base, pair->new);
    cJSON *object = json_put(json, "grown_functions", cJSON_CreateObject());
    for (size_t i = 0; i < arrlenu(grown); i++)
        cJSON_AddItemToObject(object, grown[i].name, json_figure(grown[i].instructions));
    arrfree(grown);
}

static void put_pair(cJSON *json, const Comparison *comparison, const CasePair *pair) {
    json_put(json, "name", json_text(pair_case(pair)->spec.name));
    json_put(json, "device", json_text(pair_case(pair)->device.name));
    json_put(json, "verdict", json_text(verdict_name(pair_verdict(pair))));
    json_put(json, "outcome", json_text(outcome_names[pair->outcome]));
    json_put(json, "reason", json_text(pair->reason));
    if (pair->outcome != OUTCOME_COMPARED)
        return;
    if (comparison->paired)
        json_put(json, "rounds", cJSON_CreateNumber((double)pair->rounds));
    put_metrics(json, pair);
    put_counts(json, pair);
    if (pair->metrics[METRIC_INSTRUCTIONS].verdict == VERDICT_REGRESSION)
        put_growth(json, pair);
}

cJSON *verdicts_json(const Comparison *comparison, char *const *notes) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, "format", cJSON_CreateNumber(RESULT_FORMAT));
    json_put(json, "dcbench", json_text(DCBENCH_VERSION));
    json_put(json, "verdict", json_text(verdict_name(comparison_verdict(comparison))));
    json_put(json, "complete", cJSON_CreateBool(comparison_is_complete(comparison)));
    json_put(json, "threshold_percent", json_figure(comparison->threshold * 100));
    if (!comparison->paired)
        json_put(json, "drift_percent", json_figure(comparison->drift * 100));
    json_put(json, "differences", json_texts(comparison->differences));
    json_put(json, "notes", json_texts(notes));
    cJSON *cases = json_put(json, "cases", cJSON_CreateArray());
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++)
        put_pair(json_append_object(cases), comparison, &comparison->pairs[i]);
    json_put(json, "base", result_to_json(&comparison->sides[SIDE_BASE]));
    json_put(json, "new", result_to_json(&comparison->sides[SIDE_NEW]));
    return json;
}
