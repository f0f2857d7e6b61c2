#include "report/labels.h"

#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/value.h"

#include <string.h>

static const char *after_part(const char *name, const char *part) {
    size_t length = part ? strlen(part) : 0;
    if (!length || strncmp(name, part, length) != 0 || (name[length] && name[length] != '/'))
        return name;
    return name + length + (name[length] == '/');
}

// What follows scene and label in the name: "key=value,..." in a name of a sweep's making. A label that is
// no part of the name, as those of diagnose are not, stands for all of it.
static const char *keys_of(const Case *spec) {
    const char *rest = after_part(spec->name, spec->scene);
    return spec->label && !text_starts_with(rest, spec->label) ? "" : after_part(rest, spec->label);
}

static const char *next_key(const char *keys) {
    keys += strcspn(keys, ",");
    return keys + (*keys == ',');
}

static bool starts_with_key(const char *keys, const Option *option) {
    size_t length = strlen(option->name);
    return !strncmp(keys, option->name, length) && keys[length] == '=' && !strchr(keys, ' ');
}

// Marks the options that the name gives. False if it holds anything else.
static bool mark_keys(const Case *spec, bool *named) {
    for (const char *keys = keys_of(spec); *keys; keys = next_key(keys)) {
        size_t i = 0;
        while (i < option_count && !starts_with_key(keys, &option_table[i]))
            i++;
        if (i == option_count)
            return false;
        named[i] = true;
    }
    return true;
}

static char *value_of(const Case *spec, const Option *option, bool resolved_too) {
    Options options = spec->options;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        Range range = spec->groups[i].options.vertices, *all = &options.vertices;
        *all = i ? (Range){MIN(all->low, range.low), MAX(all->high, range.high)} : range;
    }
    ValueText resolved = option_text(option, &options);
    for (const char *keys = keys_of(spec); *keys; keys = next_key(keys)) {
        if (!starts_with_key(keys, option))
            continue;
        const char *value = keys + strlen(option->name) + 1;
        int length = (int)strcspn(value, ",");
        bool open = !strncmp(value, "auto", 4) || !strncmp(value, "all", 3);
        return open && resolved_too && strncmp(value, resolved.text, (size_t)length) != 0
                   ? text_format("%.*s (%s)", length, value, resolved.text)
                   : text_format("%.*s", length, value);
    }
    return text_copy(resolved.text);
}

static const Case *spec_at(const GridScene *scene, size_t row) {
    return &scene->rows[row].entries[0].measured->spec;
}

static void add_value(LabelColumn *column, char *value) {
    column->changes += arrlenu(column->values) && strcmp(value, arrlast(column->values)) != 0;
    arrput(column->values, value);
}

static void insert_column(Labels *labels, LabelColumn column) {
    size_t at = arrlenu(labels->columns);
    arrput(labels->columns, column);
    for (; at; at--) {
        const LabelColumn *before = &labels->columns[at - 1];
        if (before->derived == column.derived ? before->changes <= column.changes : column.derived)
            break;
        labels->columns[at] = *before;
    }
    labels->columns[at] = column;
}

static void add_case_labels(Labels *labels, const GridScene *scene, bool *named) {
    LabelColumn column = {0};
    bool needed = false;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const Case *spec = spec_at(scene, row);
        const char *label = mark_keys(spec, named) ? spec->label : after_part(spec->name, spec->scene);
        needed |= label != NULL;
        add_value(&column, text_copy(label ? label : "-"));
    }
    if (needed)
        insert_column(labels, column);
    else
        texts_free(column.values);
}

// Whether the case has a value that another technique may have brought with it, and that its reader would not
// expect.
static bool may_be_implied(const Option *option, const Options *options) {
    return (OPTION_IS(option, constants) && options->constants != CONSTANTS_RING) ||
           (OPTION_IS(option, dynamic_state) && options->dynamic_state == DYNAMIC_STATE_ON) ||
           (OPTION_IS(option, rendering) && options->rendering == RENDERING_DYNAMIC) ||
           (OPTION_IS(option, command_buffers) && options->command_buffers == COMMAND_BUFFERS_PRIMARY &&
            options->threads > 1);
}

Labels labels_make(const GridScene *scene, bool with_derived) {
    Labels labels = {0};
    bool *named = memory_alloc(option_count, sizeof *named);
    add_case_labels(&labels, scene, named);
    Stream shared;
    stream_open(&shared);
    for (size_t i = 0; i < option_count; i++) {
        LabelColumn column = {.option = &option_table[i], .derived = !named[i]};
        bool implied = false;
        for (size_t row = 0; row < arrlenu(scene->rows); row++)
            implied |= !scene->has_calls && may_be_implied(column.option, &spec_at(scene, row)->options);
        if (!named[i] && !implied && !(with_derived && OPTION_IS(column.option, vertices)))
            continue;
        for (size_t row = 0; row < arrlenu(scene->rows); row++) {
            const Case *spec = spec_at(scene, row);
            bool is_blank = !named[i] && implied && !OPTION_IS(column.option, constants) &&
                            !may_be_implied(column.option, &spec->options);
            add_value(&column, is_blank ? text_copy("") : value_of(spec, column.option, with_derived));
        }
        if (column.changes && (named[i] || with_derived)) {
            insert_column(&labels, column);
            continue;
        }
        if ((named[i] || implied) && column.values && !column.changes)
            stream_printf(&shared, "%s%s=%s", shared.size ? ", " : "", column.option->name, column.values[0]);
        texts_free(column.values);
    }
    labels.shared = stream_close(&shared);
    free(named);
    return labels;
}

void labels_finish(Labels *labels) {
    for (size_t i = 0; i < arrlenu(labels->columns); i++)
        texts_free(labels->columns[i].values);
    arrfree(labels->columns);
    free(labels->shared);
}

void labels_add_columns(const Labels *labels, Table *table) {
    for (size_t i = 0; i < arrlenu(labels->columns); i++) {
        const Option *option = labels->columns[i].option;
        table_add_column(table, option ? COLUMN_OPTION : COLUMN_LABEL, option ? option->name : "case");
    }
}

void labels_add_row(const Labels *labels, size_t row, Table *table) {
    table_add_row(table);
    for (size_t i = 0; i < arrlenu(labels->columns); i++)
        table_add_cell(table, TONE_PLAIN, "%s", labels->columns[i].values[row]);
}

char *labels_text(const Labels *labels, size_t row, const Option *left_out) {
    Stream text;
    stream_open(&text);
    for (size_t i = 0; i < arrlenu(labels->columns); i++) {
        const Option *option = labels->columns[i].option;
        if (!labels->columns[i].derived && (!option || option != left_out))
            stream_printf(&text, "%s%s%s%s", text.size ? ", " : "", option ? option->name : "",
                          option ? "=" : "", labels->columns[i].values[row]);
    }
    return stream_close(&text);
}
