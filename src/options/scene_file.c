#include "options/scene_file.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/draw_list.h"
#include "options/json.h"

#include <string.h>

// The keys that are not options.
static const char *const scene_keys[] = {"name",  "description", "$schema",          "format",      "groups",
                                         "cases", "draw_list",   "meshes_triangles", "other_calls", NULL};
static const char *const case_keys[] = {"name", "description", "baseline", "groups", NULL};
static const char *const group_keys[] = {"name", "description", NULL};
static const char *const no_keys[] = {NULL};

typedef struct {
    JsonSource source;
    SceneFile *scene;
    Error *error;
    struct {
        char *key;
        size_t value;
    } * labels; // A hash map to the first entry of `cases` with each name.
} Reader;

#define REFUSE(reader, item, ...) json_error(&(reader)->source, item, (reader)->error, __VA_ARGS__)

// Leaves `text` NULL if the member is missing or blank.
static bool read_text(Reader *reader, const cJSON *object, const char *key, size_t limit, char **text) {
    const cJSON *member = json_member(object, key);
    if (!member)
        return true;
    if (!cJSON_IsString(member))
        return REFUSE(reader, member, "%s: expected text in double quotes", key);
    char *trimmed = word_trim(member->valuestring, SIZE_MAX);
    size_t length = strlen(trimmed);
    if (length && length <= limit)
        *text = trimmed;
    else
        free(trimmed);
    return length <= limit || REFUSE(reader, member, "%s: longer than the limit of %zu bytes", key, limit);
}

static bool refuse_unknown_key(Reader *reader, const cJSON *member, const char *const *own_keys) {
    const char *key = member->string;
    if (option_find(setting_table, setting_count, key))
        return REFUSE(reader, member, "'%s' is not a part of a scene; give it on the command line, as --%s",
                      key, word_as_flag(key).text);
    if (word_index(scene_keys, key) >= 0 || word_index(case_keys, key) >= 0)
        return REFUSE(reader, member, "'%s' cannot stand here; it belongs %s", key,
                      word_index(scene_keys, key) >= 0 ? "at the top of the scene" : "in a case");
    Guess guess = {.typed = key};
    for (size_t i = 0; i < option_count; i++)
        guess_offer(&guess, option_table[i].name);
    while (*own_keys)
        guess_offer(&guess, *own_keys++);
    return REFUSE(reader, member, "unknown key '%s'%s", word_excerpt(key).text,
                  guess_phrase(&guess, "dcbench --help lists the options").text);
}

// Every member that is not one of `own_keys` has to be an option.
static bool read_options(Reader *reader, const cJSON *object, const char *const *own_keys, int group,
                         Assignment **assignments) {
    for (const cJSON *member = object->child; member; member = member->next) {
        if (word_index(own_keys, member->string) >= 0)
            continue;
        const Option *option = option_find(option_table, option_count, member->string);
        if (!option)
            return refuse_unknown_key(reader, member, own_keys);
        if (group != WHOLE_FRAME && !option->per_group)
            return REFUSE(reader, member, "%s holds for the whole frame; move it out of the group",
                          option->name);
        if (reader->scene->list && option->listed)
            return REFUSE(reader, member, "%s cannot be set, because the scene lists its draws",
                          option->name);
        const cJSON *fault = NULL;
        if (!assignments_add_json(assignments, option, group, member, &fault, reader->error))
            return REFUSE(reader, fault, "%s: %s", option->name, reader->error->text);
    }
    return true;
}

static bool check_object_list(Reader *reader, const cJSON *list, const char *key, int limit) {
    if (!cJSON_IsArray(list) || !list->child)
        return REFUSE(reader, list, "%s: expected a list of at least one object, [{...}]", key);
    if (cJSON_GetArraySize(list) > limit)
        return REFUSE(reader, list, "more than the limit of %d %s", limit, key);
    for (const cJSON *item = list->child; item; item = item->next)
        if (!cJSON_IsObject(item))
            return REFUSE(reader, item, "%s: expected an object, {...}", key);
    return true;
}

static int find_group(const SceneFile *scene, const char *name) {
    for (int i = 0; i < arrlen(scene->group_names); i++)
        if (word_equal(scene->group_names[i], name))
            return i;
    return -1;
}

static bool read_groups(Reader *reader, const cJSON *groups) {
    SceneFile *scene = reader->scene;
    if (scene->list)
        return REFUSE(reader, groups, "a scene has either groups or a draw_list, not both");
    if (!check_object_list(reader, groups, "groups", LIMIT_GROUPS))
        return false;
    int index = 0;
    for (const cJSON *group = groups->child; group; group = group->next, index++) {
        char *name = NULL;
        if (!read_text(reader, group, "name", LIMIT_GROUP_NAME_BYTES, &name))
            return false;
        name = name ? name : text_format("group%d", index + 1);
        arrput(scene->group_names, name);
        if (find_group(scene, name) != index)
            return REFUSE(reader, group, "two groups have the name '%s'", name);
        if (!read_options(reader, group, group_keys, index, &scene->assignments))
            return false;
    }
    return true;
}

static bool read_group_changes(Reader *reader, const cJSON *changes, SceneVariant *variant) {
    const SceneFile *scene = reader->scene;
    if (!cJSON_IsObject(changes))
        return REFUSE(reader, changes, "a case changes groups by name: \"groups\": {\"NAME\": {...}}");
    for (const cJSON *change = changes->child; change; change = change->next) {
        int group = find_group(scene, change->string);
        if (group < 0) {
            Guess guess = {.typed = change->string};
            for (size_t i = 0; i < arrlenu(scene->group_names); i++)
                guess_offer(&guess, scene->group_names[i]);
            return REFUSE(reader, change, "there is no group '%s'%s", word_excerpt(change->string).text,
                          guess_phrase(&guess, "a case can change only the scene's own groups").text);
        }
        if (!cJSON_IsObject(change))
            return REFUSE(reader, change, "%s: expected an object of options, {...}", change->string);
        if (!read_options(reader, change, no_keys, group, &variant->assignments))
            return false;
    }
    return true;
}

static bool read_variant(Reader *reader, const cJSON *entry, SceneVariant *variant) {
    const cJSON *changes = json_member(entry, "groups");
    return read_text(reader, entry, "name", LIMIT_NAME_BYTES, &variant->label) &&
           read_text(reader, entry, "description", LIMIT_DESCRIPTION_BYTES, &variant->rule) &&
           read_options(reader, entry, case_keys, WHOLE_FRAME, &variant->assignments) &&
           (!changes || read_group_changes(reader, changes, variant));
}

static bool find_baseline(Reader *reader, const cJSON *entry, const char *label, size_t *baseline) {
    const SceneVariant *variants = reader->scene->variants;
    ptrdiff_t found = shgeti(reader->labels, label);
    if (found >= 0) {
        *baseline = reader->labels[found].value;
        return true;
    }
    Guess guess = {.typed = label};
    for (size_t i = 0; i < arrlenu(variants); i++)
        if (variants[i].label)
            guess_offer(&guess, variants[i].label);
    return REFUSE(reader, json_member(entry, "baseline"), "baseline: there is no case '%s'%s", label,
                  guess_phrase(&guess, "give the name of another case of this scene").text);
}

static bool read_cases(Reader *reader, const cJSON *cases) {
    SceneFile *scene = reader->scene;
    if (!check_object_list(reader, cases, "cases", LIMIT_CASES))
        return false;
    for (const cJSON *entry = cases->child; entry; entry = entry->next) {
        arrput(scene->variants, (SceneVariant){0});
        if (!read_variant(reader, entry, &arrlast(scene->variants)))
            return false;
    }
    for (size_t i = arrlenu(scene->variants); i--;)
        if (scene->variants[i].label)
            shput(reader->labels, scene->variants[i].label, i);
    size_t index = 0;
    for (const cJSON *entry = cases->child; entry; entry = entry->next, index++) {
        char *label = NULL;
        bool valid = read_text(reader, entry, "baseline", LIMIT_NAME_BYTES, &label) &&
                     (!label || find_baseline(reader, entry, label, &scene->variants[index].baseline));
        free(label);
        if (!valid)
            return false;
    }
    return true;
}

static bool check_kind_of_file(Reader *reader) {
    static const Option format_row = {.kind = KIND_COUNT, .min = 1, .max = UINT32_MAX};
    const cJSON *root = reader->source.root, *member = json_member(root, "format");
    if (!cJSON_IsObject(root))
        return REFUSE(reader, root, "a scene is a JSON object, such as {\"draws\": 900}");
    if (json_member(root, "dcbench") || json_member(root, "results"))
        return error_set(reader->error, "this is a result, not a scene; dcbench report shows it");
    uint32_t format = SCENE_FORMAT;
    if (member && !option_set_json(&format_row, &format, member, reader->error))
        return REFUSE(reader, member,
                      "format: expected %d, the scene format's version; --format chooses the output",
                      SCENE_FORMAT);
    return format <= SCENE_FORMAT ||
           REFUSE(reader, member,
                  "scene format %u is newer than this dcbench, which reads format %d; upgrade it", format,
                  SCENE_FORMAT);
}

static bool read_scene(Reader *reader) {
    SceneFile *scene = reader->scene;
    const cJSON *root = reader->source.root;
    if (!check_kind_of_file(reader))
        return false;
    if (json_member(root, "draw_list") || json_member(root, "meshes_triangles"))
        scene->list = memory_alloc(1, sizeof *scene->list);
    else if (json_member(root, "other_calls"))
        return REFUSE(reader, json_member(root, "other_calls"), "other_calls needs a draw_list");
    const cJSON *groups = json_member(root, "groups"), *cases = json_member(root, "cases");
    return read_text(reader, root, "name", LIMIT_NAME_BYTES, &scene->name) &&
           read_text(reader, root, "description", LIMIT_DESCRIPTION_BYTES, &scene->description) &&
           read_options(reader, root, scene_keys, WHOLE_FRAME, &scene->assignments) &&
           (!groups || read_groups(reader, groups)) && (!cases || read_cases(reader, cases)) &&
           (!scene->list || draw_list_read(&reader->source, scene->list, reader->error));
}

bool scene_file_parse(const char *text, size_t size, SceneFile *scene, Error *error) {
    *scene = (SceneFile){0};
    cJSON *root = json_parse(text, size, error);
    Reader reader = {.source = {text, root}, .scene = scene, .error = error};
    bool valid = root && read_scene(&reader);
    shfree(reader.labels);
    cJSON_Delete(root);
    return valid;
}

void scene_file_finish(SceneFile *scene) {
    for (size_t i = 0; i < arrlenu(scene->variants); i++) {
        free(scene->variants[i].label);
        free(scene->variants[i].rule);
        assignments_free(scene->variants[i].assignments);
    }
    texts_free(scene->group_names);
    if (scene->list)
        draw_list_finish(scene->list);
    free(scene->list);
    free(scene->name);
    free(scene->description);
    assignments_free(scene->assignments);
    arrfree(scene->variants);
    *scene = (SceneFile){0};
}
