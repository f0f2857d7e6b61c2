#include "analysis/result_grid.h"

#include "base/containers.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    size_t scene, row;
} Place;

// Keys are borrowed.
typedef struct {
    char *key;
    Place value;
} PlaceByName;

static void write_tag(char *tag, size_t run) {
    size_t length = 0;
    for (size_t left = run + 1; left; left = (left - 1) / 26, length++) {
        memmove(tag + 1, tag, length);
        tag[0] = (char)('A' + (left - 1) % 26);
    }
}

static void add_runs(ResultGrid *grid, const Result *result) {
    size_t first = arrlenu(grid->runs);
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        size_t run = first;
        while (run < arrlenu(grid->runs) && !device_same(grid->runs[run].device, &result->cases[i].device))
            run++;
        if (run == arrlenu(grid->runs)) {
            arrput(grid->runs, ((Run){.result = result, .device = &result->cases[i].device}));
            write_tag(grid->runs[run].tag, run);
        }
    }
}

static GridScene *scene_of(ResultGrid *grid, PlaceByName **scenes, const Case *spec) {
    // A user's scene of frames may have the name of the calls', but no name has a control character.
    char *name = spec->call ? "\n" : spec->scene ? spec->scene : "";
    if (grid->scenes && shgeti(*scenes, name) >= 0)
        return &grid->scenes[shget(*scenes, name).scene];
    shput(*scenes, name, ((Place){.scene = arrlenu(grid->scenes)}));
    arrput(grid->scenes,
           ((GridScene){.name = spec->scene, .question = spec->question, .has_calls = spec->call}));
    return &arrlast(grid->scenes);
}

static GridRow *row_at(const ResultGrid *grid, Place place) {
    return &grid->scenes[place.scene].rows[place.row];
}

static GridRow *row_of(ResultGrid *grid, PlaceByName **scenes, PlaceByName **rows, const Case *spec) {
    if (grid->scenes && shgeti(*rows, spec->name) >= 0)
        return row_at(grid, shget(*rows, spec->name));
    GridScene *scene = scene_of(grid, scenes, spec);
    scene->has_rules |= spec->rule != NULL;
    shput(*rows, spec->name, ((Place){(size_t)(scene - grid->scenes), arrlenu(scene->rows)}));
    arrput(scene->rows, (GridRow){0});
    return &arrlast(scene->rows);
}

static void link_baselines(ResultGrid *grid, PlaceByName *rows, GridRow *row) {
    for (size_t i = 0; i < arrlenu(row->entries); i++) {
        Entry *entry = &row->entries[i];
        char *name = entry->measured->spec.baseline;
        if (!name || shgeti(rows, name) < 0)
            continue;
        Entry *base = (Entry *)grid_entry(row_at(grid, shget(rows, name)), entry->run);
        if (!base)
            continue;
        entry->baseline = base->measured;
        if (!base->measured->spec.baseline)
            base->baseline = base->measured;
    }
}

ResultGrid grid_make(const Result *results, size_t count) {
    ResultGrid grid = {0};
    PlaceByName *scenes = NULL, *rows = NULL;
    for (size_t i = 0; i < count; i++)
        add_runs(&grid, &results[i]);
    for (size_t run = 0; run < arrlenu(grid.runs); run++) {
        const Result *result = grid.runs[run].result;
        for (size_t i = 0; i < arrlenu(result->cases); i++) {
            const CaseResult *measured = &result->cases[i];
            if (!device_same(grid.runs[run].device, &measured->device))
                continue;
            GridRow *row = row_of(&grid, &scenes, &rows, &measured->spec);
            arrput(row->entries, ((Entry){run, measured, NULL}));
            if (case_result_is_counted(measured))
                scene_of(&grid, &scenes, &measured->spec)->is_counted = true;
        }
    }
    for (size_t scene = 0; scene < arrlenu(grid.scenes); scene++)
        for (size_t row = 0; row < arrlenu(grid.scenes[scene].rows); row++)
            link_baselines(&grid, rows, &grid.scenes[scene].rows[row]);
    shfree(scenes);
    shfree(rows);
    return grid;
}

void grid_finish(ResultGrid *grid) {
    for (size_t scene = 0; scene < arrlenu(grid->scenes); scene++) {
        for (size_t row = 0; row < arrlenu(grid->scenes[scene].rows); row++)
            arrfree(grid->scenes[scene].rows[row].entries);
        arrfree(grid->scenes[scene].rows);
    }
    arrfree(grid->scenes);
    arrfree(grid->runs);
}

static int by_run(const void *run, const void *entry) {
    size_t wanted = *(const size_t *)run, found = ((const Entry *)entry)->run;
    return (wanted > found) - (wanted < found);
}

const Entry *grid_entry(const GridRow *row, size_t run) {
    return bsearch(&run, row->entries, arrlenu(row->entries), sizeof *row->entries, by_run);
}

const Entry *grid_reference(const GridRow *row) {
    for (size_t i = 0; i < arrlenu(row->entries); i++)
        if (row->entries[i].measured->status == STATUS_OK)
            return &row->entries[i];
    return row->entries;
}

char *grid_unique_name(const ResultGrid *grid, const Entry *entry) {
    const Run *run = &grid->runs[entry->run];
    const char *name = entry->measured->spec.name;
    return arrlenu(grid->runs) > 1 ? text_format("%s [%s: %s]", name, run->tag, run->device->name)
                                   : text_copy(name);
}

Entry *grid_entries(const ResultGrid *grid) {
    Entry *entries = NULL;
    for (size_t scene = 0; scene < arrlenu(grid->scenes); scene++) {
        const GridRow *rows = grid->scenes[scene].rows;
        for (size_t row = 0; row < arrlenu(rows); row++)
            for (size_t i = 0; i < arrlenu(rows[row].entries); i++)
                arrput(entries, rows[row].entries[i]);
    }
    return entries;
}

size_t *grid_scene_runs(const ResultGrid *grid, const GridScene *scene) {
    bool *present = memory_alloc(arrlenu(grid->runs), sizeof *present);
    for (size_t row = 0; row < arrlenu(scene->rows); row++)
        for (size_t i = 0; i < arrlenu(scene->rows[row].entries); i++)
            present[scene->rows[row].entries[i].run] = true;
    size_t *runs = NULL;
    for (size_t run = 0; run < arrlenu(grid->runs); run++)
        if (present[run])
            arrput(runs, run);
    free(present);
    return runs;
}
