#include "result/schema.h"

#include "options/value.h"
#include "result/fields.h"
#include "result/json.h"

// `types` ends with NULL.
static cJSON *schema_of(const char *help, const char *const *types) {
    cJSON *schema = cJSON_CreateObject();
    int count = 0;
    while (types[count])
        count++;
    if (help)
        json_put(schema, "description", json_text(help));
    json_put(schema, "type", count > 1 ? cJSON_CreateStringArray(types, count) : json_text(types[0]));
    return schema;
}

#define SCHEMA(help, ...) schema_of(help, (const char *const[]){__VA_ARGS__, NULL})

static cJSON *with_choices(cJSON *schema, const char *const *choices) {
    cJSON *list = json_put(schema, "enum", cJSON_CreateArray());
    for (; *choices; choices++)
        cJSON_AddItemToArray(list, json_text(*choices));
    return schema;
}

static cJSON *list_of(const char *help, cJSON *item) {
    cJSON *schema = SCHEMA(help, "array");
    json_put(schema, "items", item);
    return schema;
}

// Gives the property's schema.
static cJSON *add_property(cJSON *object, const char *key, cJSON *schema) {
    cJSON *properties = cJSON_GetObjectItem(object, "properties");
    return json_put(properties ? properties : json_put(object, "properties", cJSON_CreateObject()), key,
                    schema);
}

static cJSON *field_schema(const Field *field) {
    switch (field->kind) {
    case FIELD_SWITCH:
        return SCHEMA(field->help, "boolean");
    case FIELD_COUNT32:
    case FIELD_COUNT64:
        return SCHEMA(field->help, "integer", "null");
    case FIELD_FIGURE:
        return SCHEMA(field->help, "number", "null");
    case FIELD_CHOICE:
        return with_choices(SCHEMA(field->help, "string"), field->choices);
    default:
        return SCHEMA(field->help, "string", "null");
    }
}

static cJSON *with_fields(cJSON *object, const Field *fields) {
    for (; fields->key; fields++)
        add_property(object, fields->key, field_schema(fields));
    return object;
}

static cJSON *options_schema(const char *help, bool only_per_group) {
    cJSON *object = SCHEMA(help, "object");
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (only_per_group && !option->per_group)
            continue;
        add_property(object, option->name,
                     option->kind == KIND_SWITCH   ? SCHEMA(option->help, "boolean")
                     : option->kind == KIND_CHOICE ? SCHEMA(option->help, "string", "boolean")
                                                   : SCHEMA(option->help, "number", "string"));
    }
    return object;
}

static void add_measurement(cJSON *measured) {
    cJSON *counts = add_property(measured, "counts", SCHEMA("The commands of the first frame.", "object"));
    for (int id = 0; id < COUNT_KINDS; id++)
        add_property(counts, count_table[id].name, SCHEMA(count_table[id].help, "integer", "null"));
    cJSON *picture = with_fields(SCHEMA("The picture check.", "object"), picture_fields);
    add_property(picture, "reason", SCHEMA("Why the device can give no picture.", "string"));
    add_property(measured, "picture", picture);
    cJSON *metrics = add_property(measured, "metrics", SCHEMA("Times and rates.", "object"));
    cJSON *sustained = add_property(
        measured, "sustained", SCHEMA("The first and the last tenth of a run with --duration.", "object"));
    for (int id = 0; id < METRIC_COUNT; id++) {
        const MetricInfo *info = &metric_table[id];
        cJSON *metric = with_fields(SCHEMA(info->help, "object", "null"), metric_fields);
        add_property(add_property(metrics, info->name, metric), "rounds",
                     list_of("One value for each process, in the order measured.", SCHEMA(NULL, "number")));
        cJSON *ends = add_property(sustained, info->name, SCHEMA(NULL, "object"));
        add_property(ends, "start", SCHEMA(NULL, "number", "null"));
        add_property(ends, "end", SCHEMA(NULL, "number", "null"));
    }
    cJSON *bound =
        with_choices(SCHEMA("What limits the frame rate.", "string", "null"), bound_names + BOUND_CPU);
    cJSON_AddItemToArray(cJSON_GetObjectItem(add_property(measured, "bound", bound), "enum"),
                         cJSON_CreateNull());
    cJSON *ratio =
        add_property(measured, "ratio", SCHEMA("Its time over its baseline's, with an interval.", "object"));
    add_property(ratio, "metric",
                 SCHEMA("cpu_ms; gpu_ms in a scene with rules; call_ns for a single call; or instructions.",
                        "string"));
    for (const char *const *key = (const char *[]){"value", "low", "high", NULL}; *key; key++)
        add_property(ratio, *key, SCHEMA(NULL, "number", "null"));
    add_property(measured, "above_baseline_ns",
                 SCHEMA("What a single call adds to the plain draw or dispatch that follows it.", "number"));
    with_fields(measured, measured_fields);
    add_property(
        measured, "traffic_model",
        with_fields(SCHEMA("Memory traffic from a model; never measured.", "object"), traffic_fields));
    add_property(measured, "frame_quantiles_ms",
                 list_of("Frame times at every 5%, fastest first; each is the median over rounds.",
                         SCHEMA(NULL, "number")));
    json_put(add_property(measured, "functions",
                          SCHEMA("With --instructions: those that each function executes itself.", "object")),
             "additionalProperties", SCHEMA(NULL, "number"));
    add_property(measured, "thumbnail_jpeg", SCHEMA("A small picture of the frame, in base64.", "string"));
}

static cJSON *case_schema(void) {
    cJSON *measured = with_fields(SCHEMA(NULL, "object"), case_fields);
    json_put(measured, "required", cJSON_CreateStringArray((const char *[]){"name"}, 1));
    cJSON *device = add_property(measured, "device", with_fields(SCHEMA(NULL, "object"), device_fields));
    add_property(device, "layers", list_of("The Vulkan layers that were active.", SCHEMA(NULL, "string")));
    add_property(measured, "options", options_schema("Every option, resolved.", false));
    cJSON *group = options_schema(NULL, true);
    add_property(group, "name", SCHEMA(NULL, "string"));
    add_property(measured, "groups", list_of("The groups of a mixed scene.", group));
    add_measurement(measured);
    return measured;
}

// `keys` ends with NULL.
static cJSON *object_of_texts(const char *const *keys) {
    cJSON *object = SCHEMA(NULL, "object");
    for (; *keys; keys++)
        add_property(object, *keys, SCHEMA(NULL, "string", "null"));
    return object;
}

cJSON *result_schema(void) {
    cJSON *schema = SCHEMA("What a run of dcbench measured.", "object");
    json_put(schema, "$schema", json_text("http://json-schema.org/draft-07/schema#"));
    json_put(schema, "title", json_text("dcbench result"));
    json_put(schema, "required", cJSON_CreateStringArray((const char *[]){"format", "cases"}, 2));
    cJSON *format =
        add_property(schema, "format", SCHEMA("Rises when older readers would misread.", "integer"));
    json_put(format, "const", json_figure(RESULT_FORMAT));
    with_fields(schema, result_fields);
    add_property(schema, "measurement",
                 with_fields(SCHEMA("How it was measured.", "object"), measurement_fields));
    add_property(schema, "host", with_fields(SCHEMA(NULL, "object"), host_fields));
    add_property(schema, "environment",
                 list_of("NAME=VALUE for variables that steer drivers and layers; NAME for those that may.",
                         SCHEMA(NULL, "string")));
    json_put(add_property(schema, "labels", SCHEMA("What --label gave.", "object")), "additionalProperties",
             SCHEMA(NULL, "string"));
    add_property(schema, "shards",
                 list_of("K/N for each --shard that it is made of.", SCHEMA(NULL, "string")));
    add_property(schema, "shard_lists",
                 list_of("For each shard, a digest of the names of all the cases that were dealt.",
                         SCHEMA(NULL, "string")));
    add_property(schema, "failed_gate", SCHEMA("True if its verdict or answer did not pass.", "boolean"));
    cJSON *warning = object_of_texts((const char *[]){"kind", "message", "remedy", NULL});
    add_property(warning, "cases", list_of("The names of the cases concerned.", SCHEMA(NULL, "string")));
    add_property(schema, "warnings", list_of("Reasons to doubt the figures.", warning));
    add_property(schema, "cases", list_of(NULL, case_schema()));
    cJSON *finding = object_of_texts((const char *[]){"case", "device", "rule", "finding", NULL});
    add_property(finding, "gpu_ratio", SCHEMA("GPU time over the baseline's.", "number", "null"));
    add_property(schema, "findings", list_of("What each case with a rule did to the GPU time.", finding));
    return schema;
}
