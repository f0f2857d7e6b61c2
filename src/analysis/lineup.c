#include "analysis/lineup.h"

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

static void add_runs(Lineup *lineup, const Result *result) {
    size_t first = arrlenu(lineup->runs);
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        size_t run = first;
        while (run < arrlenu(lineup->runs) &&
               !device_same(lineup->runs[run].device, &result->cases[i].device))
            run++;
        if (run == arrlenu(lineup->runs)) {
            arrput(lineup->runs, ((Run){.result = result, .device = &result->cases[i].device}));
            write_tag(lineup->runs[run].tag, run);
        }
    }
}

static LineupScene *scene_of(Lineup *lineup, PlaceByName **scenes, const Case *spec) {
    char *name = spec->scene ? spec->scene : "";
    if (lineup->scenes && shgeti(*scenes, name) >= 0)
        return &lineup->scenes[shget(*scenes, name).scene];
    shput(*scenes, name, ((Place){.scene = arrlenu(lineup->scenes)}));
    arrput(lineup->scenes, ((LineupScene){.name = spec->scene, .question = spec->question}));
    return &arrlast(lineup->scenes);
}

static LineupRow *row_at(const Lineup *lineup, Place place) {
    return &lineup->scenes[place.scene].rows[place.row];
}

static LineupRow *row_of(Lineup *lineup, PlaceByName **scenes, PlaceByName **rows, const Case *spec) {
    if (lineup->scenes && shgeti(*rows, spec->name) >= 0)
        return row_at(lineup, shget(*rows, spec->name));
    LineupScene *scene = scene_of(lineup, scenes, spec);
    scene->has_rules |= spec->rule != NULL;
    shput(*rows, spec->name, ((Place){(size_t)(scene - lineup->scenes), arrlenu(scene->rows)}));
    arrput(scene->rows, (LineupRow){0});
    return &arrlast(scene->rows);
}

static void link_baselines(Lineup *lineup, PlaceByName *rows, LineupRow *row) {
    for (size_t i = 0; i < arrlenu(row->entries); i++) {
        Entry *entry = &row->entries[i];
        char *name = entry->measured->spec.baseline;
        if (!name || shgeti(rows, name) < 0)
            continue;
        Entry *base = (Entry *)lineup_entry(row_at(lineup, shget(rows, name)), entry->run);
        if (!base)
            continue;
        entry->baseline = base->measured;
        if (!base->measured->spec.baseline)
            base->baseline = base->measured;
    }
}

Lineup lineup_make(const Result *results, size_t count) {
    Lineup lineup = {0};
    PlaceByName *scenes = NULL, *rows = NULL;
    for (size_t i = 0; i < count; i++)
        add_runs(&lineup, &results[i]);
    for (size_t run = 0; run < arrlenu(lineup.runs); run++) {
        const Result *result = lineup.runs[run].result;
        for (size_t i = 0; i < arrlenu(result->cases); i++) {
            const CaseResult *measured = &result->cases[i];
            if (!device_same(lineup.runs[run].device, &measured->device))
                continue;
            LineupRow *row = row_of(&lineup, &scenes, &rows, &measured->spec);
            arrput(row->entries, ((Entry){run, measured, NULL}));
        }
    }
    for (size_t scene = 0; scene < arrlenu(lineup.scenes); scene++)
        for (size_t row = 0; row < arrlenu(lineup.scenes[scene].rows); row++)
            link_baselines(&lineup, rows, &lineup.scenes[scene].rows[row]);
    shfree(scenes);
    shfree(rows);
    return lineup;
}

void lineup_finish(Lineup *lineup) {
    for (size_t scene = 0; scene < arrlenu(lineup->scenes); scene++) {
        for (size_t row = 0; row < arrlenu(lineup->scenes[scene].rows); row++)
            arrfree(lineup->scenes[scene].rows[row].entries);
        arrfree(lineup->scenes[scene].rows);
    }
    arrfree(lineup->scenes);
    arrfree(lineup->runs);
}

static int by_run(const void *run, const void *entry) {
    size_t wanted = *(const size_t *)run, found = ((const Entry *)entry)->run;
    return (wanted > found) - (wanted < found);
}

const Entry *lineup_entry(const LineupRow *row, size_t run) {
    return bsearch(&run, row->entries, arrlenu(row->entries), sizeof *row->entries, by_run);
}

const Entry *lineup_reference(const LineupRow *row) {
    for (size_t i = 0; i < arrlenu(row->entries); i++)
        if (row->entries[i].measured->status == STATUS_OK)
            return &row->entries[i];
    return row->entries;
}

char *lineup_unique_name(const Lineup *lineup, const Entry *entry) {
    const Run *run = &lineup->runs[entry->run];
    const char *name = entry->measured->spec.name;
    return arrlenu(lineup->runs) > 1 ? text_format("%s [%s: %s]", name, run->tag, run->device->name)
                                     : text_copy(name);
}

Entry *lineup_entries(const Lineup *lineup) {
    Entry *entries = NULL;
    for (size_t scene = 0; scene < arrlenu(lineup->scenes); scene++) {
        const LineupRow *rows = lineup->scenes[scene].rows;
        for (size_t row = 0; row < arrlenu(rows); row++)
            for (size_t i = 0; i < arrlenu(rows[row].entries); i++)
                arrput(entries, rows[row].entries[i]);
    }
    return entries;
}

size_t *lineup_scene_runs(const Lineup *lineup, const LineupScene *scene) {
    bool *present = memory_alloc(arrlenu(lineup->runs), sizeof *present);
    for (size_t row = 0; row < arrlenu(scene->rows); row++)
        for (size_t i = 0; i < arrlenu(scene->rows[row].entries); i++)
            present[scene->rows[row].entries[i].run] = true;
    size_t *runs = NULL;
    for (size_t run = 0; run < arrlenu(lineup->runs); run++)
        if (present[run])
            arrput(runs, run);
    free(present);
    return runs;
}
