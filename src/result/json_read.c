#include "base/containers.h"
#include "base/text.h"
#include "options/json.h"
#include "options/value.h"
#include "platform/callgrind.h"
#include "platform/input.h"
#include "result/answer.h"
#include "result/base64.h"
#include "result/fields.h"
#include "result/json.h"
#include "result/privacy.h"

#include <math.h>
#include <string.h>

// Sets `part` to NULL if the member is absent or null. `type` is cJSON_Object, cJSON_Array or cJSON_String.
static bool find_part(const cJSON *object, const char *key, int type, const cJSON **part, Error *error) {
    *part = json_member(object, key);
    if (cJSON_IsNull(*part))
        *part = NULL;
    if (*part && !((*part)->type & type))
        return error_set(error, "%s: must be %s", key,
                         type == cJSON_Object  ? "an object, in { }"
                         : type == cJSON_Array ? "a list, in [ ]"
                                               : "text in quotes");
    return true;
}

static bool read_part(const cJSON *object, const char *key, const Field *fields, void *owner, Error *error) {
    const cJSON *part;
    return find_part(object, key, cJSON_Object, &part, error) &&
           (!part || fields_read(fields, part, owner, error) || error_prefix(error, "%s", key));
}

static bool read_figure(const char *key, const cJSON *value, double *figure, Error *error) {
    return field_read(&(Field){.key = key, .kind = FIELD_FIGURE}, value, figure, error);
}

// Appends to a growable array.
static bool read_figures(const cJSON *object, const char *key, double **figures, Error *error) {
    const cJSON *list, *item;
    if (!find_part(object, key, cJSON_Array, &list, error))
        return false;
    cJSON_ArrayForEach (item, list) {
        double figure = NAN;
        if (!read_figure(key, item, &figure, error))
            return false;
        if (isnan(figure))
            return error_set(error, "%s: must hold numbers, not null", key);
        arrput(*figures, figure);
    }
    return true;
}

static bool find_texts(const cJSON *object, const char *key, const cJSON **list, Error *error) {
    const cJSON *item;
    if (!find_part(object, key, cJSON_Array, list, error))
        return false;
    cJSON_ArrayForEach (item, (*list)) {
        if (!cJSON_IsString(item))
            return error_set(error, "%s: must hold text in quotes", key);
    }
    return true;
}

// A later version may know further words for an option, or have a higher limit.
static bool may_be_a_later_value(const Option *option, const cJSON *value) {
    if (cJSON_IsNumber(value))
        return value->valuedouble > option->max;
    return cJSON_IsString(value) && strpbrk(value->valuestring, "abcdefghijklmnopqrstuvwxyz");
}

static bool keep_unknown(CaseResult *measured, int group, const cJSON *item, Error *error) {
    if (arrlenu(measured->unknown_options) == LIMIT_UNKNOWN_OPTIONS)
        return error_set(error, "more than the limit of %d unknown options", LIMIT_UNKNOWN_OPTIONS);
    arrput(measured->unknown_options,
           ((UnknownOption){group, text_copy(item->string), cJSON_PrintUnformatted(item)}));
    *error->text = 0;
    return true;
}

// Counts the options that it sets in `found`.
static bool read_options(const cJSON *object, CaseResult *measured, int group, size_t *found, Error *error) {
    Options *options = group == NO_GROUP ? &measured->spec.options : &measured->spec.groups[group].options;
    const Option *expected = option_table;
    const cJSON *item;
    cJSON_ArrayForEach (item, object) {
        // They are written in the table's order, which spares a search.
        const Option *option = !strcmp(item->string, expected->name)
                                   ? expected
                                   : option_find(option_table, option_count, item->string);
        if (group != NO_GROUP && word_equal(item->string, "name"))
            continue;
        bool is_known = option && (group == NO_GROUP || option->per_group);
        if (is_known && option_set_json(option, options, item, error)) {
            expected = option + 1 < option_table + option_count ? option + 1 : option_table;
            ++*found;
        } else if (is_known && !may_be_a_later_value(option, item)) {
            return error_prefix(error, "%s", option->name);
        } else if (!keep_unknown(measured, group, item, error)) {
            return false;
        }
    }
    return true;
}

static bool read_group(const cJSON *json, CaseResult *measured, int number, Error *error) {
    Group *group = &measured->spec.groups[number];
    static const Field name = {.key = "name", .kind = FIELD_CHARS, .size = sizeof group->name};
    size_t found = 0;
    if (!cJSON_IsObject(json))
        return error_set(error, "must hold objects, in { }");
    return field_read(&name, json_member(json, "name"), group->name, error) &&
           read_options(json, measured, number, &found, error);
}

static bool read_spec(const cJSON *json, const Options *defaults, CaseResult *measured, Error *error) {
    Case *spec = &measured->spec;
    const cJSON *options, *groups;
    size_t found = 0;
    spec->options = *defaults;
    if (!find_part(json, "options", cJSON_Object, &options, error) ||
        !find_part(json, "groups", cJSON_Array, &groups, error))
        return false;
    if (!read_options(options, measured, NO_GROUP, &found, error))
        return error_prefix(error, "options");
    if (cJSON_GetArraySize(groups) > LIMIT_GROUPS)
        return error_set(error, "groups: more than %d", LIMIT_GROUPS);
    spec->group_count = (uint32_t)MAX(cJSON_GetArraySize(groups), 1);
    spec->groups = memory_alloc(spec->group_count, sizeof *spec->groups);
    const cJSON *group = groups ? groups->child : NULL;
    for (uint32_t i = 0; i < spec->group_count; i++, group = group ? group->next : NULL) {
        spec->groups[i].options = spec->options;
        if (group && !read_group(group, measured, (int)i, error))
            return error_prefix(error, "groups");
    }
    if (found < option_count)
        case_resolve(spec);
    return true;
}

static bool read_device(const cJSON *json, DeviceInfo *device, Error *error) {
    const cJSON *layers, *layer;
    if (!read_part(json, "device", device_fields, device, error) ||
        !find_texts(json_member(json, "device"), "layers", &layers, error))
        return false;
    cJSON_ArrayForEach (layer, layers) {
        if (device->layer_count == DEVICE_MAX_LAYERS)
            return error_set(error, "layers: more than %d", DEVICE_MAX_LAYERS);
        utf8_store(device->layers[device->layer_count++], sizeof device->layers[0], layer->valuestring);
    }
    return true;
}

static bool read_metric(const cJSON *metrics, const char *name, Metric *metric, Error *error) {
    const cJSON *json;
    if (!find_part(metrics, name, cJSON_Object, &json, error))
        return false;
    if (json && !(fields_read(metric_fields, json, metric, error) &&
                  read_figures(json, "rounds", &metric->rounds, error)))
        return error_prefix(error, "%s", name);
    if (metric->low > metric->high)
        return error_set(error, "%s: low is above high", name);
    if (metric->value < metric->low || metric->value > metric->high)
        return error_set(error, "%s: value, %g, lies outside its interval from low to high, %g to %g", name,
                         metric->value, metric->low, metric->high);
    if (isnan(metric->value) && !metric->reason)
        metric->reason = text_copy("not in the stored result");
    return true;
}

static bool read_metrics(const cJSON *json, CaseResult *measured, Error *error) {
    const cJSON *metrics, *sustained, *ends;
    if (!find_part(json, "metrics", cJSON_Object, &metrics, error) ||
        !find_part(json, "sustained", cJSON_Object, &sustained, error))
        return false;
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        if (!metric_applies(id, &measured->spec))
            continue;
        const char *name = metric_table[id].name;
        if (!read_metric(metrics, name, &measured->metrics[id], error))
            return error_prefix(error, "metrics");
        if (!find_part(sustained, name, cJSON_Object, &ends, error) ||
            (ends &&
             !(read_figure("start", json_member(ends, "start"), &measured->sustained.start[id], error) &&
               read_figure("end", json_member(ends, "end"), &measured->sustained.end[id], error))))
            return error_prefix(error, "sustained");
    }
    return true;
}

static bool read_counts(const cJSON *json, uint64_t *counts, Error *error) {
    const cJSON *object;
    if (!find_part(json, "counts", cJSON_Object, &object, error))
        return false;
    for (int id = 0; object && id < COUNT_KINDS; id++) {
        Field field = {.key = count_table[id].name, .kind = FIELD_COUNT64};
        if (!field_read(&field, json_member(object, field.key), &counts[id], error))
            return error_prefix(error, "counts");
    }
    return true;
}

static bool read_quantiles(const cJSON *json, double *quantiles, Error *error) {
    double *figures = NULL;
    bool read = read_figures(json, "frame_quantiles_ms", &figures, error);
    if (read && arrlenu(figures) == FRAME_QUANTILES)
        memcpy(quantiles, figures, FRAME_QUANTILES * sizeof *figures);
    else if (read && figures)
        read = error_set(error, "frame_quantiles_ms: must hold %d numbers", FRAME_QUANTILES);
    arrfree(figures);
    return read;
}

static bool read_thumbnail(const cJSON *json, Blob *thumbnail, Error *error) {
    const cJSON *text;
    if (!find_part(json, "thumbnail_jpeg", cJSON_String, &text, error))
        return false;
    if (text && (!base64_decode(text->valuestring, thumbnail) || thumbnail->size < 3 ||
                 memcmp(thumbnail->bytes, "\xff\xd8\xff", 3) != 0))
        return error_set(error, "thumbnail_jpeg: must be a JPEG picture in base64");
    return true;
}

static bool read_functions(const cJSON *json, Blob *blob, Error *error) {
    const cJSON *object, *item;
    if (!find_part(json, "functions", cJSON_Object, &object, error))
        return false;
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count > LIMIT_FUNCTIONS)
        return error_set(error, "functions: more than the limit of %d", LIMIT_FUNCTIONS);
    FunctionCount *next = count ? memory_alloc(count, sizeof *next) : NULL;
    *blob = (Blob){next, count * sizeof *next};
    for (item = object ? object->child : NULL; next && item; item = item->next, next++) {
        utf8_store(next->name, sizeof next->name, item->string);
        if (!read_figure("functions", item, &next->instructions, error))
            return false;
    }
    return true;
}

static bool read_measurement(const cJSON *json, CaseResult *measured, Error *error) {
    const Field bound = {.key = "bound", .kind = FIELD_CHOICE, .choices = bound_names};
    bool read = read_counts(json, measured->counts, error) && read_metrics(json, measured, error) &&
                read_part(json, "picture", picture_fields, &measured->picture, error) &&
                read_part(json, "traffic_model", traffic_fields, &measured->traffic, error) &&
                fields_read(measured_fields, json, measured, error) &&
                field_read(&bound, json_member(json, "bound"), &measured->stated_bound, error) &&
                read_functions(json, &measured->blobs[BLOB_FUNCTIONS], error) &&
                read_quantiles(json, measured->frame_quantiles_ms, error);
    measured->picture.checked = measured->picture.hash || measured->picture.verified;
    return read;
}

static bool read_case(const cJSON *json, const Options *defaults, CaseResult *measured, Error *error) {
    if (!cJSON_IsObject(json))
        return error_set(error, "must be an object, in { }");
    if (!fields_read(case_fields, json, measured, error))
        return false;
    if (!measured->spec.name)
        return error_set(error, "has no name");
    if (measured->status != STATUS_OK && !measured->reason)
        measured->reason = text_copy("no reason was stored");
    return read_spec(json, defaults, measured, error) && read_device(json, &measured->device, error) &&
           read_thumbnail(json, &measured->blobs[BLOB_THUMBNAIL], error) &&
           (measured->status != STATUS_OK || read_measurement(json, measured, error));
}

static bool names_are_unique(const Result *result, Error *error) {
    const DeviceInfo *devices[LIMIT_RESULT_DEVICES];
    NameSet *names[LIMIT_RESULT_DEVICES] = {0};
    size_t count = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < arrlenu(result->cases); i++) {
        const CaseResult *measured = &result->cases[i];
        size_t at = 0;
        while (at < count && !device_same(devices[at], &measured->device))
            at++;
        if (at == LIMIT_RESULT_DEVICES) {
            valid = error_set(error, "more than the limit of %d devices", LIMIT_RESULT_DEVICES);
        } else if (shgeti(names[at], measured->spec.name) >= 0) {
            valid = error_set(error, "two cases on one device are named \"%s\"", measured->spec.name);
        } else {
            shput(names[at], measured->spec.name, true);
            devices[at] = &measured->device;
            count = MAX(count, at + 1);
        }
    }
    for (size_t i = 0; i < count; i++)
        shfree(names[i]);
    return valid;
}

static bool read_format(const cJSON *json, Error *error) {
    const Field field = {.key = "format", .kind = FIELD_COUNT32};
    uint32_t format = 0;
    if (!field_read(&field, json_member(json, "format"), &format, error))
        return false;
    if (!format)
        return error_set(error,
                         "not a dcbench result: it has no \"format\"; make one with --output=FILE.json");
    if (format > RESULT_FORMAT)
        return error_set(error, "its format, %u, is newer than this dcbench reads (%d); update dcbench",
                         format, RESULT_FORMAT);
    return true;
}

static bool read_shards(const cJSON *json, Shard **shards, Error *error) {
    const cJSON *list, *digests, *item;
    if (!find_texts(json, "shards", &list, error) || !find_texts(json, "shard_lists", &digests, error))
        return false;
    if (cJSON_GetArraySize(list) > LIMIT_RESULTS)
        return error_set(error, "shards: more than the limit of %d", LIMIT_RESULTS);
    cJSON_ArrayForEach (item, list) {
        if (!shard_read(item->valuestring, arraddnptr(*shards, 1), error))
            return error_prefix(error, "shards");
    }
    size_t next = 0;
    cJSON_ArrayForEach (item, digests) {
        if (next < arrlenu(*shards))
            (*shards)[next++].list = (uint32_t)strtoul(item->valuestring, NULL, 16);
    }
    return true;
}

static bool read_result(const cJSON *json, Result *result, Error *error) {
    const cJSON *environment, *labels, *cases, *item;
    if (answer_is_verdict(json))
        return error_set(error,
                         "it is the verdict of ab or compare, not the result of one run; dcbench report "
                         "shows it, and jq .base or jq .new takes a side out");
    if (!read_format(json, error) || !fields_read(result_fields, json, result, error) ||
        !read_part(json, "measurement", measurement_fields, &result->measurement, error) ||
        !read_part(json, "host", host_fields, &result->host, error) ||
        !read_shards(json, &result->shards, error) || !find_texts(json, "environment", &environment, error) ||
        !find_part(json, "labels", cJSON_Object, &labels, error) ||
        !label_list_from_json(labels, &result->labels, error) ||
        !find_part(json, "cases", cJSON_Array, &cases, error))
        return false;
    if (!cases)
        return error_set(error, "not the result of one run: it has no \"cases\"");
    if (cJSON_GetArraySize(cases) > LIMIT_RESULT_CASES)
        return error_set(error, "more than the limit of %d cases", LIMIT_RESULT_CASES);
    cJSON_ArrayForEach (item, environment) {
        arrput(result->environment, privacy_stored_variable(item->valuestring));
    }
    privacy_clean_stored_command(result->command);
    result->failed_gate = answer_failed_gate(json);
    Options defaults = options_default();
    cJSON_ArrayForEach (item, cases) {
        arrput(result->cases, case_result_empty());
        CaseResult *measured = &arrlast(result->cases);
        if (!read_case(item, &defaults, measured, error))
            return measured->spec.name ? error_prefix(error, "case \"%.200s\"", measured->spec.name)
                                       : error_prefix(error, "case %zu", arrlenu(result->cases));
    }
    return names_are_unique(result, error);
}

bool result_from_json(const cJSON *json, Result *result, Error *error) {
    *result =
        (Result){.complete = true, .wall_s = NAN, .measurement = {1, NAN, NAN, NAN, false}, .host.load = NAN};
    bool read = read_result(json, result, error);
    if (!read)
        result_finish(result);
    return read;
}

bool result_read_file(const char *path, Result *result, Error *error) {
    *result = (Result){0};
    cJSON *json = json_read_file(path, LIMIT_RESULT_BYTES, error);
    bool read =
        json && (result_from_json(json, result, error) || error_prefix(error, "%s", input_name(path)));
    cJSON_Delete(json);
    return read;
}

bool results_are_within_limits(const Result *results, Error *error) {
    size_t cases = 0;
    for (size_t i = 0; i < arrlenu(results); i++)
        cases += arrlenu(results[i].cases);
    return (arrlenu(results) <= LIMIT_RESULTS && cases <= LIMIT_RESULT_CASES) ||
           error_set(error, "more than the limit of %d results or %d cases in all", LIMIT_RESULTS,
                     LIMIT_RESULT_CASES);
}

static bool append_result(const cJSON *json, Result **results, Error *error) {
    Result result;
    if (!result_from_json(json, &result, error))
        return false;
    arrput(*results, result);
    return results_are_within_limits(*results, error);
}

static bool append_sides(const cJSON *json, Result **results, Error *error) {
    if (!append_result(json_member(json, "base"), results, error))
        return error_prefix(error, "base");
    arrlast(*results).side = RESULT_BASE_SIDE;
    arrlast(*results).remarks = TEXTS_OF("The base side.");
    if (!append_result(json_member(json, "new"), results, error))
        return error_prefix(error, "new");
    arrlast(*results).side = RESULT_NEW_SIDE;
    arrlast(*results).failed_gate = answer_failed_gate(json);
    return true;
}

static bool append_results(const cJSON *json, Result **results, Error *error) {
    const cJSON *list = json_member(json, "results"), *item;
    if (answer_is_verdict(json))
        return append_sides(json, results, error);
    if (!cJSON_IsArray(list))
        return append_result(json, results, error);
    cJSON_ArrayForEach (item, list) {
        if (!append_result(item, results, error))
            return error_prefix(error, "results");
    }
    return true;
}

bool result_read_all(const char *path, Result **results, const char **left_out, Error *error) {
    size_t before = arrlenu(*results);
    cJSON *json = json_read_file(path, LIMIT_RESULT_BYTES, error);
    bool read = json && (append_results(json, results, error) || error_prefix(error, "%s", input_name(path)));
    *left_out = read && arrlenu(*results) > before ? answer_describe(json, &arrlast(*results).remarks) : NULL;
    cJSON_Delete(json);
    return read;
}
