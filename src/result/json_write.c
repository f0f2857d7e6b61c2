#include "base/containers.h"
#include "options/value.h"
#include "platform/callgrind.h"
#include "result/base64.h"
#include "result/fields.h"
#include "result/json.h"
#include "result/warnings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static cJSON *figures_json(const double *values, size_t count) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, json_figure(values[i]));
    return array;
}

static cJSON *put_options(cJSON *object, const CaseResult *measured, int group) {
    const UnknownOption *unknown = measured->unknown_options;
    const Options *options =
        group == NO_GROUP ? &measured->spec.options : &measured->spec.groups[group].options;
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if ((option->per_group || group == NO_GROUP) && case_takes(&measured->spec, option) &&
            !unknown_options_find(unknown, group, option->name))
            json_put(object, option->name, option_json(option, options));
    for (size_t i = 0; i < arrlenu(unknown); i++)
        if (unknown[i].group == group)
            cJSON_AddRawToObject(object, unknown[i].name, unknown[i].value);
    return object;
}

static bool has_own_groups(const CaseResult *measured) {
    const Case *spec = &measured->spec;
    for (size_t i = 0; i < arrlenu(measured->unknown_options); i++)
        if (measured->unknown_options[i].group != NO_GROUP)
            return true;
    if (spec->group_count != 1 || spec->groups[0].name[0])
        return true;
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->per_group && !option_equal(option, &spec->options, &spec->groups[0].options))
            return true;
    return false;
}

static cJSON *groups_json(const CaseResult *measured) {
    const Case *spec = &measured->spec;
    cJSON *groups = cJSON_CreateArray();
    for (uint32_t i = 0; i < spec->group_count; i++) {
        cJSON *group = cJSON_CreateObject();
        json_put(group, "name", cJSON_CreateString(spec->groups[i].name));
        cJSON_AddItemToArray(groups, put_options(group, measured, (int)i));
    }
    return groups;
}

cJSON *device_to_json(const DeviceInfo *device) {
    cJSON *json = fields_write(device_fields, device, cJSON_CreateObject());
    cJSON *layers = json_put(json, "layers", cJSON_CreateArray());
    for (uint32_t i = 0; i < device->layer_count; i++)
        cJSON_AddItemToArray(layers, json_text(device->layers[i]));
    return json;
}

static void put_metrics(cJSON *json, const CaseResult *measured) {
    cJSON *metrics = json_put(json, "metrics", cJSON_CreateObject()), *sustained = NULL;
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        if (!metric_applies(id, &measured->spec) ||
            (id == METRIC_INSTRUCTIONS && !case_result_is_counted(measured)))
            continue;
        const Metric *metric = &measured->metrics[id];
        cJSON *entry = json_put(metrics, metric_table[id].name, cJSON_CreateObject());
        fields_write(metric_fields, metric, entry);
        json_put(entry, "rounds",
                 figures_json(metric->rounds, isnan(metric->value) ? 0 : arrlenu(metric->rounds)));
        if (!(measured->sustained.start[id] > 0))
            continue;
        if (!sustained)
            sustained = json_put(json, "sustained", cJSON_CreateObject());
        entry = json_put(sustained, metric_table[id].name, cJSON_CreateObject());
        json_put(entry, "start", json_figure(measured->sustained.start[id]));
        json_put(entry, "end", json_figure(measured->sustained.end[id]));
    }
}

static void put_measurement(cJSON *json, const Result *result, const CaseResult *measured) {
    if (measured->spec.call) {
        put_metrics(json, measured);
        fields_write(measured_fields, measured, json);
        return;
    }
    cJSON *counts = json_put(json, "counts", cJSON_CreateObject());
    for (int id = 0; id < COUNT_KINDS; id++)
        field_write(&(Field){.key = count_table[id].name, .kind = FIELD_COUNT64}, &measured->counts[id],
                    counts);
    Picture unchecked = {.overdraw = NAN, .difference = NAN};
    cJSON *picture = fields_write(picture_fields, measured->picture.checked ? &measured->picture : &unchecked,
                                  json_put(json, "picture", cJSON_CreateObject()));
    if (measured->device.type == DEVICE_STUB)
        json_put(picture, "reason", json_text(STUB_REASON));
    put_metrics(json, measured);
    Bound bound = result_bound(result, measured);
    json_put(json, "bound", bound ? cJSON_CreateString(bound_names[bound]) : cJSON_CreateNull());
    fields_write(measured_fields, measured, json);
    fields_write(traffic_fields, &measured->traffic, json_put(json, "traffic_model", cJSON_CreateObject()));
    if (!isnan(measured->frame_quantiles_ms[0]))
        json_put(json, "frame_quantiles_ms", figures_json(measured->frame_quantiles_ms, FRAME_QUANTILES));
}

static cJSON *functions_json(Blob blob) {
    const FunctionCount *functions = blob.bytes;
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < blob.size / sizeof *functions; i++)
        cJSON_AddItemToObject(json, functions[i].name, json_figure(functions[i].instructions));
    return json;
}

static cJSON *case_json(const Result *result, const CaseResult *measured) {
    cJSON *json = fields_write(case_fields, measured, cJSON_CreateObject());
    if (!result->dry_run)
        json_put(json, "device", device_to_json(&measured->device));
    put_options(json_put(json, "options", cJSON_CreateObject()), measured, NO_GROUP);
    if (has_own_groups(measured))
        json_put(json, "groups", groups_json(measured));
    if (!result->dry_run && measured->status == STATUS_OK)
        put_measurement(json, result, measured);
    if (measured->blobs[BLOB_FUNCTIONS].bytes)
        json_put(json, "functions", functions_json(measured->blobs[BLOB_FUNCTIONS]));
    if (measured->blobs[BLOB_THUMBNAIL].bytes) {
        char *text = base64_encode(measured->blobs[BLOB_THUMBNAIL]);
        json_put(json, "thumbnail_jpeg", cJSON_CreateString(text));
        free(text);
    }
    return json;
}

static cJSON *warnings_json(const Result *result) {
    cJSON *warnings = cJSON_CreateArray();
    for (WarningId id = 0; id < WARNING_KINDS; id++) {
        cJSON *names = NULL;
        for (size_t i = 0; i < arrlenu(result->cases); i++) {
            if (!warning_applies(id, result, &result->cases[i]))
                continue;
            if (!names) {
                cJSON *warning = json_append_object(warnings);
                json_put(warning, "kind", cJSON_CreateString(warning_table[id].name));
                json_put(warning, "message", cJSON_CreateString(warning_table[id].message));
                json_put(warning, "remedy", cJSON_CreateString(warning_table[id].remedy));
                names = json_put(warning, "cases", cJSON_CreateArray());
            }
            cJSON_AddItemToArray(names, json_text(result->cases[i].spec.name));
        }
    }
    return warnings;
}

static void put_shards(cJSON *json, const Shard *shards) {
    cJSON *names = json_put(json, "shards", cJSON_CreateArray()),
          *lists = json_put(json, "shard_lists", cJSON_CreateArray());
    for (size_t i = 0; i < arrlenu(shards); i++) {
        char digest[9];
        snprintf(digest, sizeof digest, "%08x", shards[i].list);
        cJSON_AddItemToArray(names, json_text(shard_text(shards[i]).text));
        cJSON_AddItemToArray(lists, json_text(digest));
    }
}

cJSON *result_to_json(const Result *result) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, "format", cJSON_CreateNumber(RESULT_FORMAT));
    fields_write(result_fields, result, json);
    fields_write(measurement_fields, &result->measurement,
                 json_put(json, "measurement", cJSON_CreateObject()));
    fields_write(host_fields, &result->host, json_put(json, "host", cJSON_CreateObject()));
    json_put(json, "environment", json_texts(result->environment));
    json_put(json, "labels", label_list_to_json(result->labels));
    if (result->shards)
        put_shards(json, result->shards);
    if (result->failed_gate)
        json_put(json, "failed_gate", cJSON_CreateTrue());
    json_put(json, "warnings", warnings_json(result));
    cJSON *cases = json_put(json, "cases", cJSON_CreateArray());
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        cJSON_AddItemToArray(cases, case_json(result, &result->cases[i]));
    return json;
}
