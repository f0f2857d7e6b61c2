#include "options/draw_list.h"

#include "base/containers.h"
#include "base/random.h"
#include "options/value.h"

#include <stdlib.h>

enum {
    SHADER,
    MATERIAL,
    MESH,
    INSTANCES,
    BLEND,
    DEPTH,
    PASS,
    JOINS,
    FIELD_COUNT,
    REQUIRED_FIELDS = INSTANCES
};
enum { DEPTH_TESTS = 1, DEPTH_WRITES = 2 };

#define NUMBER(shown, low, high)                                                                             \
    { .name = (shown), .kind = KIND_COUNT, .min = (low), .max = (high) }

static const Option triangles_row = NUMBER("triangles", 1, LIMIT_MESH_VERTICES);
static const Option field_rows[FIELD_COUNT] = {
    NUMBER("shader", 0, LIMIT_SHADERS - 1), NUMBER("material", 0, LIMIT_MATERIALS - 1),
    NUMBER("mesh", 0, LIMIT_MESHES - 1),    NUMBER("instances", 1, LIMIT_OBJECTS),
    NUMBER("blend", 0, BLEND_ADDITIVE),     NUMBER("depth", 0, DEPTH_TESTS | DEPTH_WRITES),
    NUMBER("pass", 0, UINT32_MAX),          NUMBER("joins", 0, 1),
};

static uint32_t usual_depth(uint32_t blend) {
    return blend == BLEND_OPAQUE ? DEPTH_TESTS | DEPTH_WRITES : DEPTH_TESTS;
}

static bool read_number(const JsonSource *scene, const Option *row, const cJSON *item, uint32_t *value,
                        Error *error) {
    if (option_set_json(row, value, item, error))
        return true;
    if (row == &field_rows[BLEND] && cJSON_IsString(item)) {
        Options holder = {0};
        bool valid = option_set_json(option_find(option_table, option_count, "blend"), &holder, item, error);
        *value = holder.blend;
        if (valid)
            return true;
    }
    return json_error(scene, item, error, "%s: %s", row->name, error->text);
}

// `fields` comes with the previous draw's pass.
static bool read_fields(const JsonSource *scene, const cJSON *row, uint32_t *fields, Error *error) {
    int count = cJSON_IsArray(row) ? cJSON_GetArraySize(row) : 0;
    if (count < REQUIRED_FIELDS || count > FIELD_COUNT)
        return json_error(
            scene, row, error,
            "a draw is [shader, material, mesh, instances, blend, depth, pass, joins], of which the "
            "last five may be left out");
    fields[INSTANCES] = 1;
    fields[BLEND] = BLEND_OPAQUE;
    fields[JOINS] = 0;
    int field = 0;
    for (const cJSON *item = row->child; item; item = item->next, field++)
        if (!read_number(scene, &field_rows[field], item, &fields[field], error))
            return false;
    if (count <= DEPTH)
        fields[DEPTH] = usual_depth(fields[BLEND]);
    return true;
}

static bool read_draws(const JsonSource *scene, const cJSON *rows, DrawList *list, Error *error) {
    uint32_t fields[FIELD_COUNT] = {0}, objects = 0, pass = 0;
    ListedDraw *draw = list->draws;
    for (const cJSON *row = rows->child; row; row = row->next, draw++) {
        uint32_t previous_pass = fields[PASS];
        if (!read_fields(scene, row, fields, error))
            return false;
        pass += draw != list->draws && fields[PASS] != previous_pass;
        objects += fields[INSTANCES];
        if (fields[MESH] >= list->mesh_count)
            return json_error(scene, row, error, "there is no mesh %u: meshes_triangles has meshes 0 to %u",
                              fields[MESH], list->mesh_count - 1);
        if (pass >= LIMIT_LISTED_PASSES)
            return json_error(scene, row, error, "more than the limit of %d passes", LIMIT_LISTED_PASSES);
        if (objects > LIMIT_OBJECTS)
            return json_error(scene, row, error, "more than the limit of %d instances in all", LIMIT_OBJECTS);
        *draw = (ListedDraw){
            .instances = fields[INSTANCES],
            .shader = (uint16_t)fields[SHADER],
            .material = (uint16_t)fields[MATERIAL],
            .mesh = (uint16_t)fields[MESH],
            .pass = (uint16_t)pass,
            .blend = (uint8_t)fields[BLEND],
            .depth_test = fields[DEPTH] & DEPTH_TESTS,
            .depth_write = fields[DEPTH] & DEPTH_WRITES,
            .joins = fields[JOINS],
        };
    }
    return true;
}

static bool count_items(const JsonSource *scene, const cJSON *member, int limit, uint32_t *count,
                        Error *error) {
    int items = cJSON_IsArray(member) ? cJSON_GetArraySize(member) : 0;
    if (!items || items > limit)
        return json_error(scene, member, error,
                          "%s: expected a list in [ ], of one item up to the limit of %d", member->string,
                          limit);
    *count = (uint32_t)items;
    return true;
}

bool draw_list_read(const JsonSource *scene, DrawList *list, Error *error) {
    *list = (DrawList){0};
    const cJSON *meshes = json_member(scene->root, "meshes_triangles");
    const cJSON *rows = json_member(scene->root, "draw_list");
    if (!meshes || !rows)
        return json_error(scene, rows ? rows : meshes, error,
                          "draw_list and meshes_triangles need each other");
    if (!count_items(scene, meshes, LIMIT_MESHES, &list->mesh_count, error) ||
        !count_items(scene, rows, LIMIT_LISTED_DRAWS, &list->draw_count, error))
        return false;
    list->mesh_triangles = memory_alloc(list->mesh_count, sizeof *list->mesh_triangles);
    list->draws = memory_alloc(list->draw_count, sizeof *list->draws);
    uint32_t *triangles = list->mesh_triangles;
    for (const cJSON *item = meshes->child; item; item = item->next)
        if (!read_number(scene, &triangles_row, item, triangles++, error))
            return false;
    if (!read_draws(scene, rows, list, error) || !other_calls_read(scene, &list->other_calls, error))
        return false;
    list->digest = draw_list_digest(list);
    return true;
}

static void fields_of(const ListedDraw *draw, uint32_t *fields) {
    fields[SHADER] = draw->shader;
    fields[MATERIAL] = draw->material;
    fields[MESH] = draw->mesh;
    fields[INSTANCES] = draw->instances;
    fields[BLEND] = draw->blend;
    fields[DEPTH] = (draw->depth_test ? DEPTH_TESTS : 0U) | (draw->depth_write ? DEPTH_WRITES : 0U);
    fields[PASS] = draw->pass;
    fields[JOINS] = draw->joins;
}

void draw_list_write(Stream *stream, const DrawList *list) {
    enum { MESHES_A_LINE = 12 };
    other_calls_write(stream, list->other_calls);
    stream_put(stream, "  \"meshes_triangles\": [");
    for (uint32_t i = 0; i < list->mesh_count; i++)
        stream_printf(stream, "%s%u",
                      !i                  ? ""
                      : i % MESHES_A_LINE ? ", "
                                          : ",\n    ",
                      list->mesh_triangles[i]);
    stream_put(stream, "],\n  \"draw_list\": [");
    for (uint32_t i = 0; i < list->draw_count; i++) {
        uint32_t fields[FIELD_COUNT];
        fields_of(&list->draws[i], fields);
        const uint32_t implied[FIELD_COUNT] = {
            [INSTANCES] = 1, [DEPTH] = usual_depth(fields[BLEND]), [PASS] = i ? list->draws[i - 1].pass : 0};
        int count = FIELD_COUNT;
        while (count > REQUIRED_FIELDS && fields[count - 1] == implied[count - 1])
            count--;
        stream_put(stream, i ? ",\n    [" : "\n    [");
        for (int field = 0; field < count; field++)
            stream_printf(stream, "%u%c", fields[field], field + 1 < count ? ',' : ']');
    }
    stream_put(stream, "\n  ]");
}

uint64_t draw_list_digest(const DrawList *list) {
    uint64_t digest = hash_bytes(list->mesh_triangles, list->mesh_count * sizeof *list->mesh_triangles, 0);
    for (uint32_t i = 0; i < list->draw_count; i++) {
        uint32_t fields[FIELD_COUNT];
        fields_of(&list->draws[i], fields);
        // Stored results have this digest, so a field that a list does not use must not change it.
        digest = hash_bytes(fields, (fields[JOINS] ? FIELD_COUNT : JOINS) * sizeof *fields, digest);
    }
    return digest;
}

void draw_list_describe(const DrawList *list, Options *options) {
    options->draws = options->shaders = options->materials = 0;
    options->meshes = list->mesh_count;
    for (const ListedDraw *draw = list->draws; draw < list->draws + list->draw_count; draw++) {
        options->draws += draw->instances;
        options->shaders = MAX(options->shaders, draw->shader + 1U);
        options->materials = MAX(options->materials, draw->material + 1U);
    }
}

void draw_list_finish(DrawList *list) {
    free(list->draws);
    free(list->mesh_triangles);
    arrfree(list->other_calls);
    *list = (DrawList){0};
}
