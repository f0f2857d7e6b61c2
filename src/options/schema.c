#include "options/schema.h"

#include "base/text.h"
#include "options/scene_file.h"

#include <stdlib.h>

#define COUNT_PATTERN "[0-9]+(\\\\.[0-9]+)?[km]?"

// Schemas read best as JSON, so they are written as JSON with ' for ". Takes the text.
static cJSON *parsed(char *text) {
    for (char *at = text; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    cJSON *json = cJSON_Parse(text);
    if (!json)
        fatal("a part of the scene schema is not JSON: %s", text);
    free(text);
    return json;
}

#define SCHEMA(...) parsed(text_format(__VA_ARGS__))

static cJSON *number_schema(const Option *option, double min) {
    cJSON *number = SCHEMA("{'type': '%s', 'minimum': %.15g, 'maximum': %.15g}",
                           option->kind == KIND_REAL ? "number" : "integer", min, option->max);
    if (option->multiple_of)
        cJSON_AddNumberToObject(number, "multipleOf", option->multiple_of);
    cJSON *powers = option->power_of_two ? cJSON_AddArrayToObject(number, "enum") : NULL;
    for (uint32_t power = (uint32_t)option->min; powers && power <= option->max; power *= 2)
        cJSON_AddItemToArray(powers, cJSON_CreateNumber(power));
    return number;
}

static cJSON *value_schema(const Option *option, double min) {
    static const char *const patterns[] = {
        [KIND_COUNT] = COUNT_PATTERN,
        [KIND_REAL] = "[0-9]+(\\\\.[0-9]+)?",
        [KIND_RANGE] = (COUNT_PATTERN "(-" COUNT_PATTERN ")?"),
        [KIND_SIZE] = "[0-9]+x[0-9]+",
    };
    cJSON *schema = cJSON_CreateObject(), *forms = cJSON_AddArrayToObject(schema, "anyOf");
    if (option_takes_on(option))
        cJSON_AddItemToArray(forms, SCHEMA("{'enum': [true, false, 'on', 'off']}"));
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        cJSON_AddItemToArray(forms, SCHEMA("{'const': '%s'}", *choice));
    if (option->zero_word)
        cJSON_AddItemToArray(forms, SCHEMA("{'const': '%s'}", option->zero_word));
    if (patterns[option->kind] && option->kind != KIND_SIZE)
        cJSON_AddItemToArray(forms, number_schema(option, min));
    if (patterns[option->kind])
        cJSON_AddItemToArray(forms, SCHEMA("{'type': 'string', 'pattern': '^%s$'}", patterns[option->kind]));
    return schema;
}

static void add_options(cJSON *object, bool of_group) {
    cJSON *properties = cJSON_GetObjectItem(object, "properties");
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (of_group && !option->per_group)
            continue;
        const char *name = of_group && OPTION_IS(option, draws) ? "group_draws" : option->name;
        cJSON *property = SCHEMA("{'anyOf': [{'$ref': '#/definitions/%s'}, {'type': 'array', 'minItems': 1,"
                                 "'uniqueItems': true, 'items': {'$ref': '#/definitions/%s'}}]}",
                                 name, name);
        Options defaults = options_default();
        cJSON_AddStringToObject(property, "description", option->help);
        cJSON_AddItemToObject(property, "default", option_json(option, &defaults));
        cJSON_AddItemToObject(properties, option->name, property);
    }
}

#define OBJECT_OF "'type': 'object', 'additionalProperties': false, 'properties': "
#define NAMED "'name': {'type': 'string'}, 'description': {'type': 'string'}"

static void add_definitions(cJSON *definitions) {
    cJSON *group = SCHEMA("{" OBJECT_OF "{" NAMED "}}"), *change = SCHEMA("{" OBJECT_OF "{}}");
    cJSON *variant = SCHEMA("{" OBJECT_OF "{" NAMED ","
                            "'baseline': {'type': 'string', 'description': 'The case to be shown against, in "
                            "place of the first.'},"
                            "'groups': {'type': 'object', 'description': 'Changes to groups, by name.',"
                            "'additionalProperties': {'$ref': '#/definitions/group_change'}}}}");
    add_options(group, true);
    add_options(change, true);
    add_options(variant, false);
    cJSON_AddItemToObject(definitions, "group", group);
    cJSON_AddItemToObject(definitions, "group_change", change);
    cJSON_AddItemToObject(definitions, "case", variant);
    cJSON_AddItemToObject(
        definitions, "listed_draw",
        SCHEMA("{'type': 'array', 'description': '[shader, material, mesh, instances, blend, depth, pass, "
               "joins]',"
               "'minItems': 3, 'maxItems': 8, 'items': [{'type': 'integer', 'minimum': 0, 'maximum': %d},"
               "{'type': 'integer', 'minimum': 0, 'maximum': %d}, {'type': 'integer', 'minimum': 0, "
               "'maximum': %d},"
               "{'type': 'integer', 'minimum': 1, 'maximum': %d}, {'enum': [0, 1, 2, 'opaque', 'alpha', "
               "'additive']},"
               "{'enum': [0, 1, 2, 3]}, {'type': 'integer', 'minimum': 0}, {'enum': [0, 1]}]}",
               LIMIT_SHADERS - 1, LIMIT_MATERIALS - 1, LIMIT_MESHES - 1, LIMIT_OBJECTS));
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        cJSON_AddItemToObject(definitions, option->name, value_schema(option, option->min));
        if (OPTION_IS(option, draws))
            cJSON_AddItemToObject(definitions, "group_draws", value_schema(option, 0));
    }
}

#define LIST_OF(items) "{'type': 'array', 'minItems': 1, 'maxItems': %d, 'items': " items "}"

cJSON *scene_schema(void) {
    // clang-format off
    cJSON *schema = SCHEMA(
        "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'dcbench scene',"
        "'dependencies': {'draw_list': ['meshes_triangles'], 'meshes_triangles': ['draw_list'], 'other_calls': ['draw_list']},"
        OBJECT_OF "{'$schema': {'type': 'string'}, 'format': {'const': %d}, " NAMED ","
        "'groups': " LIST_OF("{'$ref': '#/definitions/group'}") ","
        "'cases': " LIST_OF("{'$ref': '#/definitions/case'}") ","
        "'meshes_triangles': " LIST_OF("{'type': 'integer', 'minimum': 1, 'maximum': %d}") ","
        "'other_calls': {'type': 'object', 'description': 'Calls of the real frame that the list does not replay.',"
        "'propertyNames': {'pattern': '^vk[A-Za-z0-9]+$'}, 'additionalProperties': {'type': 'integer', 'minimum': 0}},"
        "'draw_list': " LIST_OF("{'$ref': '#/definitions/listed_draw'}") "}}",
        SCENE_FORMAT, LIMIT_GROUPS, LIMIT_CASES, LIMIT_MESHES, LIMIT_MESH_VERTICES, LIMIT_LISTED_DRAWS);
    // clang-format on
    add_options(schema, false);
    add_definitions(cJSON_AddObjectToObject(schema, "definitions"));
    return schema;
}
