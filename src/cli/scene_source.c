#include "cli/scene_source.h"

#include "base/containers.h"
#include "base/embedded.h"
#include "base/text.h"
#include "calls/catalogue.h"
#include "cli/call_scene.h"
#include "platform/input.h"
#include "platform/path.h"

#include <string.h>

static const char built_in_folder[] = "scenes/", extension[] = ".json";

char *scenes_without_extension(const char *path) {
    return text_format(
        "%.*s", (int)(strlen(path) - (text_has_suffix(path, extension) ? strlen(extension) : 0)), path);
}

// A new string, such as "tile/msaa"; NULL for a file that is no scene.
static char *built_in_name(const EmbeddedFile *file) {
    size_t prefix = strlen(built_in_folder);
    return strncmp(file->path, built_in_folder, prefix) ? NULL
                                                        : scenes_without_extension(file->path + prefix);
}

// Whether `operand` is the name, or a folder above it. NULL is above all.
static bool selects(const char *operand, const char *name) {
    if (!name || !operand)
        return name;
    size_t same = 0;
    while (name[same] && word_fold(name[same]) == word_fold(operand[same]))
        same++;
    return !operand[same] && (!name[same] || name[same] == '/' || (same && name[same - 1] == '/'));
}

bool scenes_is_built_in(const char *operand) {
    // A shell adds the slash when it completes the user's own folder.
    if (!*path_last_part(operand) && input_kind(operand) != INPUT_MISSING)
        return false;
    SceneFile calls = {0};
    call_scene_add(&calls, selects, operand);
    bool found = calls.name;
    scene_file_finish(&calls);
    for (size_t i = 0; i < embedded_file_count && !found; i++) {
        char *name = built_in_name(&embedded_files[i]);
        found = selects(operand, name);
        free(name);
    }
    return found;
}

bool scenes_exist(const char *operand) {
    return !strcmp(operand, "-") || scenes_is_built_in(operand) || input_kind(operand) != INPUT_MISSING;
}

static bool add_scene(const char *origin, const char *text, size_t size, LoadedScene **scenes, Error *error) {
    arrput(*scenes, ((LoadedScene){.origin = text_copy(origin)}));
    return scene_file_parse(text, size, &arrlast(*scenes).file, error) || error_prefix(error, "%s", origin);
}

// Several operands may each name some calls. They make one scene, since they share their baselines.
static void load_calls(const char *operand, LoadedScene **scenes) {
    for (LoadedScene *scene = *scenes; scene < *scenes + arrlenu(*scenes); scene++)
        if (scene_file_has_calls(&scene->file)) {
            call_scene_add(&scene->file, selects, operand);
            return;
        }
    SceneFile calls = {0};
    call_scene_add(&calls, selects, operand);
    if (calls.name)
        arrput(*scenes, ((LoadedScene){calls, .origin = text_copy(CALLS_SCENE)}));
}

static bool load_built_in(const char *operand, LoadedScene **scenes, Error *error) {
    load_calls(operand, scenes);
    bool valid = true;
    for (const EmbeddedFile *file = embedded_files; valid && file < embedded_files + embedded_file_count;
         file++) {
        char *name = built_in_name(file);
        if (selects(operand, name)) {
            valid = add_scene(name, file->bytes, file->size, scenes, error);
            free(arrlast(*scenes).file.name);
            arrlast(*scenes).file.name = text_copy(name);
        }
        free(name);
    }
    return valid;
}

bool scenes_load_built_in(LoadedScene **scenes, Error *error) {
    return load_built_in(NULL, scenes, error);
}

// By its name, for one that was too large to read, or by how gfxreconstruct starts each of its forms.
static bool is_capture(const char *path, const char *text) {
    static const char *const first_keys[] = {"\"header\"", "\"index\"", "\"function\"", NULL};
    if (!text)
        return text_has_suffix(path, ".gfxr") || text_has_suffix(path, ".jsonl");
    bool found = text_starts_with(text, "GFXR") || text_starts_with(text, "[gfxrecon]");
    text = text_after_mark(text);
    text += strspn(text, "[{ \t\r\n");
    for (const char *const *key = first_keys; *key; key++)
        found |= text_starts_with(text, *key);
    return found;
}

static bool load_file(const char *path, LoadedScene **scenes, Error *error) {
    size_t size = 0;
    char *text = input_read(path, LIMIT_SCENE_BYTES, &size, error);
    if (is_capture(path, text)) {
        free(text);
        return error_set(error, "%s: this is a capture, not a scene; dcbench import makes a scene of it",
                         input_name(path));
    }
    if (!text)
        return error_prefix(error, "%s", input_name(path));
    bool valid = add_scene(input_name(path), text, size, scenes, error);
    free(text);
    LoadedScene *scene = &arrlast(*scenes);
    scene->path = text_copy(path);
    if (strcmp(path, "-") != 0 && !scene->file.name) {
        scene->file.name = scenes_without_extension(path_last_part(path));
        utf8_make_printable(scene->file.name, false);
    }
    return valid;
}

static bool load_folder(const char *folder, LoadedScene **scenes, Error *error) {
    char **paths = NULL;
    bool valid = (input_list_folder(folder, extension, &paths, error) || error_prefix(error, "%s", folder)) &&
                 (paths || error_set(error, "%s: this folder has no %s files", folder, extension));
    for (size_t i = 0; i < arrlenu(paths); i++) {
        valid = valid && load_file(paths[i], scenes, error);
        free(paths[i]);
    }
    arrfree(paths);
    return valid;
}

bool scenes_load(const char *operand, LoadedScene **scenes, Error *error) {
    if (scenes_is_built_in(operand))
        return load_built_in(operand, scenes, error);
    bool folder = strcmp(operand, "-") != 0 && input_kind(operand) == INPUT_FOLDER;
    return folder ? load_folder(operand, scenes, error) : load_file(operand, scenes, error);
}

void scenes_free(LoadedScene *scenes) {
    for (size_t i = 0; i < arrlenu(scenes); i++) {
        scene_file_finish(&scenes[i].file);
        free(scenes[i].origin);
        free(scenes[i].path);
    }
    arrfree(scenes);
}
