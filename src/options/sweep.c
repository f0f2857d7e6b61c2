#include "options/sweep.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/draw_list.h"

#include <string.h>

// Later wins.
typedef enum { LEVEL_SCENE, LEVEL_CASE, LEVEL_SCENE_GROUP, LEVEL_CASE_GROUP, LEVEL_FLAG } Level;

// An assignment as it bears on one entry of `cases`.
typedef struct {
    const Assignment *assignment;
    Level level;
    bool sweeps; // It is a list, and nothing later replaces it.
    bool shared; // It sweeps in every entry.
    size_t at;   // The value of the case being made.
} AppliedAssignment;

typedef struct {
    const SceneFile *scene;
    const SceneVariant *variant;
    AppliedAssignment *applied; // In the order that they apply.
    AppliedAssignment **axes;   // Those that sweep, in the option table's order.
} Recipe;

static void add_assignments(AppliedAssignment **applied, const Assignment *assignments, Level level) {
    bool of_groups = level == LEVEL_SCENE_GROUP || level == LEVEL_CASE_GROUP;
    for (size_t i = 0; i < arrlenu(assignments); i++)
        if ((assignments[i].group != WHOLE_FRAME) == of_groups)
            arrput(*applied, ((AppliedAssignment){.assignment = &assignments[i], .level = level}));
}

static bool is_replaced(const Recipe *recipe, const AppliedAssignment *one) {
    const Assignment *own = one->assignment;
    // The frame's and a group's are two things: a total and a share.
    bool draws = OPTION_IS(own->option, draws);
    uint64_t groups_set = 0;
    for (const AppliedAssignment *later = one + 1; later <= &arrlast(recipe->applied); later++) {
        const Assignment *other = later->assignment;
        if (other->option != own->option)
            continue;
        if (other->group == own->group || (other->group == WHOLE_FRAME && !draws))
            return true;
        if (own->group == WHOLE_FRAME && !draws)
            groups_set |= (uint64_t)1 << other->group;
    }
    return groups_set && __builtin_popcountll(groups_set) == arrlen(recipe->scene->group_names);
}

static int in_table_order(const void *left, const void *right) {
    const Assignment *a = (*(AppliedAssignment *const *)left)->assignment,
                     *b = (*(AppliedAssignment *const *)right)->assignment;
    return a->option != b->option ? (int)(a->option - b->option) : a->group - b->group;
}

static Recipe recipe_for(const SceneFile *scene, const SceneVariant *variant, const Assignment *flags) {
    Recipe recipe = {.scene = scene, .variant = variant};
    add_assignments(&recipe.applied, scene->assignments, LEVEL_SCENE);
    add_assignments(&recipe.applied, variant->assignments, LEVEL_CASE);
    add_assignments(&recipe.applied, scene->assignments, LEVEL_SCENE_GROUP);
    add_assignments(&recipe.applied, variant->assignments, LEVEL_CASE_GROUP);
    add_assignments(&recipe.applied, flags, LEVEL_FLAG);
    for (size_t i = 0; i < arrlenu(recipe.applied); i++) {
        AppliedAssignment *one = &recipe.applied[i];
        one->sweeps = one->assignment->swept && !is_replaced(&recipe, one);
        if (one->sweeps)
            arrput(recipe.axes, one);
    }
    if (recipe.axes)
        qsort(recipe.axes, arrlenu(recipe.axes), sizeof *recipe.axes, in_table_order);
    return recipe;
}

// The assignment that has the last word on the same thing as `like`, or NULL.
static AppliedAssignment *deciding_assignment(const Recipe *recipe, const Assignment *like) {
    for (size_t i = arrlenu(recipe->applied); i--;)
        if (recipe->applied[i].assignment->option == like->option &&
            recipe->applied[i].assignment->group == like->group)
            return &recipe->applied[i];
    return NULL;
}

static void mark_shared_axes(Recipe *recipes, size_t count) {
    for (size_t axis = 0; axis < arrlenu(recipes[0].axes); axis++) {
        const Assignment *assignment = recipes[0].axes[axis]->assignment;
        bool shared = true;
        for (size_t i = 1; i < count && shared; i++) {
            const AppliedAssignment *one = deciding_assignment(&recipes[i], assignment);
            shared = one && one->assignment == assignment && one->sweeps;
        }
        for (size_t i = 0; i < count && shared; i++)
            deciding_assignment(&recipes[i], assignment)->shared = true;
    }
}

// A double, because lists can multiply past any integer.
static double point_count(const Recipe *recipe, bool shared) {
    double count = 1;
    for (size_t i = 0; i < arrlenu(recipe->axes); i++)
        if (recipe->axes[i]->shared == shared)
            count *= (double)arrlenu(recipe->axes[i]->assignment->values);
    return count;
}

static void go_to_point(Recipe *recipe, bool shared, size_t point) {
    for (size_t i = arrlenu(recipe->axes); i--;) {
        AppliedAssignment *axis = recipe->axes[i];
        size_t values = arrlenu(axis->assignment->values);
        if (axis->shared == shared && values) {
            axis->at = point % values;
            point /= values;
        }
    }
}

static const char *value_of(const AppliedAssignment *one) {
    return one->assignment->values[one->at].text;
}

// Takes `recipe` to the point of `other`, and to its first value where it has no such point.
static void go_to_same_point(Recipe *recipe, const Recipe *other) {
    for (size_t i = 0; i < arrlenu(recipe->axes); i++) {
        AppliedAssignment *axis = recipe->axes[i];
        const AppliedAssignment *theirs = deciding_assignment(other, axis->assignment);
        if (theirs && theirs->assignment == axis->assignment) {
            axis->at = theirs->at;
            continue;
        }
        ValueText wanted;
        utf8_store(wanted.text, sizeof wanted.text, theirs ? value_of(theirs) : "");
        axis->at = arrlenu(axis->assignment->values) - 1;
        while (axis->at && strcmp(value_of(axis), wanted.text) != 0)
            axis->at--;
    }
}

static int by_key(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void append_part(char **name, const char *joint, const char *part) {
    if (!part)
        return;
    char *longer = *name ? text_format("%s%s%s", *name, joint, part) : text_copy(part);
    free(*name);
    *name = longer;
}

static char *name_of(const Recipe *recipe) {
    char **keys = NULL, *name = NULL;
    for (size_t i = 0; i < arrlenu(recipe->axes); i++) {
        const Assignment *assignment = recipe->axes[i]->assignment;
        char *key = assignment->group == WHOLE_FRAME
                        ? NULL
                        : text_copy(recipe->scene->group_names[assignment->group]);
        append_part(&key, ".", assignment->option->name);
        append_part(&key, "=", value_of(recipe->axes[i]));
        arrput(keys, key);
    }
    if (keys)
        qsort(keys, arrlenu(keys), sizeof *keys, by_key);
    append_part(&name, "/", recipe->scene->name);
    append_part(&name, "/", recipe->variant->label);
    for (size_t i = 0; i < arrlenu(keys); i++) {
        append_part(&name, i ? "," : "/", keys[i]);
        free(keys[i]);
    }
    arrfree(keys);
    return name ? name : text_copy("default");
}

// A total is shared among the groups as the scene has them, before a case changes one; a flag's, after.
static bool apply_assignments(const Recipe *recipe, Case *spec, Error *error) {
    uint32_t total = 0;
    for (size_t i = 0; i < arrlenu(recipe->applied); i++) {
        const AppliedAssignment *one = &recipe->applied[i];
        const Option *option = one->assignment->option;
        if (total && one->level == LEVEL_CASE_GROUP && OPTION_IS(option, draws)) {
            if (!case_share_draws(spec, total, error))
                return false;
            total = 0;
        }
        Options value = {0};
        assignment_apply(one->assignment, one->at, &value);
        if (one->assignment->group != WHOLE_FRAME)
            option_copy(option, &spec->groups[one->assignment->group].options, &value);
        else if (OPTION_IS(option, draws))
            total = value.draws;
        else
            case_copy_option(spec, option, &value);
    }
    return !total || case_share_draws(spec, total, error);
}

static bool drop_empty_groups(Case *spec, Error *error) {
    uint32_t kept = 0, objects = 0;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        objects += spec->groups[i].options.draws;
        if (spec->groups[i].options.draws)
            spec->groups[kept++] = spec->groups[i];
    }
    if (!objects || objects > LIMIT_OBJECTS)
        return error_set(error, "the groups have %u objects; a frame takes one, up to the limit of %d",
                         objects, LIMIT_OBJECTS);
    spec->group_count = kept;
    spec->options.draws = objects;
    case_update_groups(spec);
    return true;
}

static bool add_case(const Recipe *recipe, const Options *defaults, Case **cases, Error *error) {
    const SceneFile *scene = recipe->scene;
    Case spec = {
        .name = name_of(recipe),
        .scene = text_copy(scene->name),
        .label = text_copy(recipe->variant->label),
        .question = text_copy(scene->description),
        .rule = text_copy(recipe->variant->rule),
        .call = text_copy(recipe->variant->call),
        .options = *defaults,
        .group_count = (uint32_t)MAX(arrlenu(scene->group_names), 1),
        .list = scene->list,
    };
    spec.groups = memory_alloc(spec.group_count, sizeof *spec.groups);
    for (uint32_t i = 0; i < spec.group_count; i++) {
        spec.groups[i].options = *defaults;
        utf8_store(spec.groups[i].name, sizeof spec.groups[i].name,
                   scene->group_names ? scene->group_names[i] : "");
    }
    bool valid = apply_assignments(recipe, &spec, error) && drop_empty_groups(&spec, error);
    arrput(*cases, spec);
    return valid || error_prefix(error, "%s", spec.name);
}

// With one entry or none in `cases`, the sweep's first point is the baseline of the others.
static char *baseline_of(Recipe *recipes, size_t count, size_t index, const char *first_name) {
    if (count == 1)
        return text_copy(first_name);
    size_t baseline = recipes[index].variant->baseline;
    if (baseline == index)
        return NULL;
    go_to_same_point(&recipes[baseline], &recipes[index]);
    return name_of(&recipes[baseline]);
}

static bool add_cases(Recipe *recipes, size_t count, Case **cases, Error *error) {
    double points = point_count(recipes, true), total = (double)arrlenu(*cases);
    for (size_t i = 0; i < count; i++)
        total += points * point_count(&recipes[i], false);
    if (total > LIMIT_CASES)
        return error_set(error, "the sweep comes to %.15g cases, past the limit of %d; shorten its lists",
                         total, LIMIT_CASES);
    Options defaults = options_default();
    if (recipes->scene->list)
        draw_list_describe(recipes->scene->list, &defaults);
    const char *first_name = NULL;
    for (size_t point = 0; point < (size_t)points; point++)
        for (size_t i = 0; i < count; i++)
            for (size_t own = 0; own < (size_t)point_count(&recipes[i], false); own++) {
                go_to_point(&recipes[i], true, point);
                go_to_point(&recipes[i], false, own);
                if (!add_case(&recipes[i], &defaults, cases, error))
                    return false;
                arrlast(*cases).baseline = baseline_of(recipes, count, i, first_name);
                first_name = first_name ? first_name : arrlast(*cases).name;
            }
    return true;
}

bool sweep_expand(const SceneFile *scene, const Assignment *flags, Case **cases, Error *error) {
    static const SceneVariant only_variant;
    for (size_t i = 0; scene->list && i < arrlenu(flags); i++)
        if (flags[i].option->listed)
            return error_set(error, "--%s cannot be set, because the scene lists its draws",
                             word_as_flag(flags[i].option->name).text);
    for (size_t i = 0; scene_file_has_calls(scene) && i < arrlenu(flags); i++)
        if (!flags[i].option->suits_calls)
            return error_set(error, "--%s is for frames; single calls take only --threads and --wake",
                             word_as_flag(flags[i].option->name).text);
    size_t count = MAX(arrlenu(scene->variants), 1);
    Recipe *recipes = memory_alloc(count, sizeof *recipes);
    for (size_t i = 0; i < count; i++)
        recipes[i] = recipe_for(scene, scene->variants ? &scene->variants[i] : &only_variant, flags);
    mark_shared_axes(recipes, count);
    bool valid = add_cases(recipes, count, cases, error);
    for (size_t i = 0; i < count; i++) {
        arrfree(recipes[i].applied);
        arrfree(recipes[i].axes);
    }
    free(recipes);
    return valid;
}

void cases_free(Case *cases) {
    for (size_t i = 0; i < arrlenu(cases); i++)
        case_finish(&cases[i]);
    arrfree(cases);
}
