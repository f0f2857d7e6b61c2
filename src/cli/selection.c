#include "cli/selection.h"

#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"
#include "calls/catalogue.h"
#include "cli/side.h"
#include "options/sweep.h"
#include "platform/path.h"

#include <string.h>

static bool refuse_missing_scene(const Arguments *arguments, const char *operand, Error *error) {
    LoadedScene *built_in = NULL;
    char *stem = scenes_without_extension(operand), *file = text_format("%s.json", operand);
    Guess guess = {.typed = stem};
    bool loaded = scenes_load_built_in(&built_in, error);
    for (size_t i = 0; loaded && i < arrlenu(built_in); i++) {
        const char *name = built_in[i].file.name;
        guess_offer(&guess, name);
        if (word_equal(path_last_part(name), path_last_part(stem)))
            guess = (Guess){.typed = stem, .nearest = name};
    }
    if (scenes_exist(file))
        guess = (Guess){.nearest = file};
    guess.typed = operand;
    for (size_t i = 0; !arguments->command_named && i < command_count; i++)
        guess_offer(&guess, commands[i]->name);
    const char *advice =
        strchr(operand, '=') || !strncmp(operand, "\u2013", 3) || !strncmp(operand, "\u2014", 3)
            ? "an option starts with two plain hyphens, and has no spaces around its ="
            : "dcbench list shows the built-in scenes";
    char *call = text_format(CALLS_SCENE "/%s", operand);
    if (scenes_is_built_in(call))
        guess = (Guess){.typed = operand, .nearest = call};
    if (text_starts_with(operand, CALLS_SCENE "/")) {
        guess = (Guess){.typed = operand};
        advice = "dcbench calls --dry-run shows the names of the calls, and --filter takes any part of one";
    }
    error_format(error, "%s: no such file, folder or built-in scene%s", operand,
                 guess_phrase(&guess, advice).text);
    scenes_free(built_in);
    free(call);
    free(stem);
    free(file);
    return false;
}

static bool load_scenes(Arguments *arguments, Selection *selection, Error *error) {
    for (size_t i = 0; i < arrlenu(arguments->operands); i++) {
        const char *operand = arguments->operands[i];
        if (!scenes_exist(operand))
            return refuse_missing_scene(arguments, operand, error);
        if (!scenes_load(operand, &selection->scenes, error))
            return false;
    }
    if (selection->scenes)
        return true;
    if (!arguments->flags && arguments->command->default_scene)
        return scenes_load(arguments->command->default_scene, &selection->scenes, error);
    // With no scene to name the cases, every flag does.
    for (size_t i = 0; i < arrlenu(arguments->flags); i++)
        arguments->flags[i].swept = true;
    arrput(selection->scenes, (LoadedScene){0});
    return true;
}

static bool expand_scenes(Arguments *arguments, Selection *selection, Error *error) {
    sides_replace_lists(&arguments->settings, &arguments->flags, selection->scenes);
    NameSet *names = NULL;
    bool valid = true;
    for (size_t i = 0, checked = 0; valid && i < arrlenu(selection->scenes); i++) {
        const LoadedScene *scene = &selection->scenes[i];
        valid = sweep_expand(&scene->file, arguments->flags, &selection->cases, error);
        for (; valid && checked < arrlenu(selection->cases); checked++) {
            char *name = selection->cases[checked].name;
            valid = shgeti(names, name) < 0 ||
                    error_set(error,
                              "two cases have the name '%s'; give each scene and case a \"name\" of its own",
                              name);
            shput(names, name, true);
        }
        if (!valid && scene->origin)
            error_format_prefix(error, "%s", scene->origin);
        if (scene->path)
            arrput(selection->paths, scene->path);
    }
    shfree(names);
    return valid;
}

// In a sweep it is a skipped row. The sides of `ab` may yet make it possible.
static bool check_only_case(const Settings *settings, const Case *cases, Error *error) {
    return arrlen(cases) != 1 || settings->base || settings->new ||
           case_is_possible_once_resolved(cases, error);
}

static bool keep_chosen(const Settings *settings, Selection *selection, Error *error) {
    Shard *shard = &selection->shard;
    *shard = (Shard){.number = 1, .count = 1};
    if (settings->shard && !shard_read(settings->shard, shard, error))
        return error_prefix(error, "--shard");
    Case **cases = &selection->cases;
    size_t matched = 0, kept = 0;
    for (size_t i = 0; i < arrlenu(*cases); i++) {
        Case *spec = &(*cases)[i];
        bool matches = !settings->filter || word_match(spec->name, settings->filter) != WORD_MATCH_NONE;
        if (matches)
            shard->list = (uint32_t)hash_bytes(spec->name, strlen(spec->name), shard->list);
        if (matches && matched++ % shard->count == shard->number - 1)
            (*cases)[kept++] = *spec;
        else
            case_finish(spec);
    }
    arrsetlen(*cases, kept);
    return matched ||
           error_set(error, "--filter: no case has '%s' in its name; dcbench --dry-run shows the names",
                     word_excerpt(settings->filter ? settings->filter : "").text);
}

static bool check_calls(const Arguments *arguments, const Case *cases, Error *error) {
    const Settings *settings = &arguments->settings;
    const char *needs_frame = !arguments->command->takes_calls ? arguments->command->name
                              : settings->duration > 0         ? "--duration"
                              : settings->fps_cap > 0          ? "--fps-cap"
                              : settings->screenshot           ? "--screenshot"
                              : settings->trace                ? "--trace"
                              : settings->window               ? "--window"
                              : settings->view != VIEW_SCENE   ? "--view"
                                                               : NULL;
    for (size_t i = 0; needs_frame && i < arrlenu(cases); i++)
        if (cases[i].call)
            return error_set(error, "%s is for frames, and %s is a single call", needs_frame, cases[i].name);
    return true;
}

bool selection_make(Arguments *arguments, Selection *selection, Error *error) {
    return load_scenes(arguments, selection, error) && expand_scenes(arguments, selection, error) &&
           check_calls(arguments, selection->cases, error) &&
           check_only_case(&arguments->settings, selection->cases, error) &&
           keep_chosen(&arguments->settings, selection, error);
}

void selection_finish(Selection *selection) {
    cases_free(selection->cases);
    scenes_free(selection->scenes);
    arrfree(selection->paths);
}
