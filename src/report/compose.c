#include "report/compose.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/word.h"
#include "report/labels.h"
#include "result/warnings.h"

#include <math.h>
#include <string.h>

static const char *or_unknown(const char *text) {
    return *text ? text : "unknown";
}

static void add_fact(Table *table, const char *name, Tone tone, Stream *value) {
    char *text = stream_close(value);
    if (*text) {
        table_add_row(table);
        table_add_cell(table, TONE_QUIET, "%s", name);
        table_add_cell(table, tone, "%s", text);
    }
    free(text);
}

static void put_device(FILE *out, const DeviceInfo *device) {
    fputs(or_unknown(device->name), out);
    if (device->type == DEVICE_SOFTWARE)
        fputs(": software, not a GPU", out);
    else if (device->type != DEVICE_OTHER)
        fprintf(out, " (%s)", device_type_names[device->type]);
}

static void put_cpu(FILE *out, const Host *host) {
    fputs(or_unknown(host->cpu), out);
    if (host->cores)
        fprintf(out, ", %u usable core%s", host->cores, host->cores == 1 ? "" : "s");
}

static void put_conditions(FILE *out, const Run *run) {
    for (uint32_t i = 0; i < run->device->layer_count; i++)
        if (layer_is_costly(run->device->layers[i]))
            fprintf(out, "%s%s", ftell(out) ? ", " : "", run->device->layers[i]);
    for (size_t i = 0; i < arrlenu(run->result->environment); i++)
        fprintf(out, "%s%s", ftell(out) ? ", " : "", run->result->environment[i]);
    if (run->result->fps_cap > 0)
        fprintf(out, "%sa cap of %g FPS", ftell(out) ? ", " : "", run->result->fps_cap);
}

static void add_machine(Table *table, const Run *run) {
    Stream value;
    table_add_column(table, COLUMN_TEXT, "");
    table_add_column(table, COLUMN_TEXT, "");
    put_device(stream_open(&value), run->device);
    add_fact(table, "Device", TONE_STRONG, &value);
    fputs(or_unknown(run->device->driver), stream_open(&value));
    if (run->device->api[0])
        fprintf(value.out, ", Vulkan %s", run->device->api);
    add_fact(table, "Driver", TONE_PLAIN, &value);
    put_cpu(stream_open(&value), &run->result->host);
    add_fact(table, "CPU", TONE_PLAIN, &value);
    put_conditions(stream_open(&value), run);
    add_fact(table, "With", TONE_PLAIN, &value);
}

static void add_stream_cell(Table *table, Stream *value) {
    char *text = stream_close(value);
    table_add_cell(table, TONE_PLAIN, "%s", text);
    free(text);
}

static void add_machine_list(Table *table, const Lineup *lineup) {
    static const char *const headings[] = {"run", "device", "driver", "CPU", "date"};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add_column(table, COLUMN_TEXT, headings[i]);
    for (const Run *run = lineup->runs; run < lineup->runs + arrlenu(lineup->runs); run++) {
        Stream value;
        table_add_row(table);
        table_add_cell(table, TONE_STRONG, "%s", run->tag);
        put_device(stream_open(&value), run->device);
        add_stream_cell(table, &value);
        table_add_cell(table, TONE_PLAIN, "%s", or_unknown(run->device->driver));
        put_cpu(stream_open(&value), &run->result->host);
        add_stream_cell(table, &value);
        const char *date = run->result->date;
        table_add_cell(table, TONE_PLAIN, "%.10s %.5s", or_unknown(date), strlen(date) > 11 ? date + 11 : "");

        put_conditions(stream_open(&value), run);
        char *conditions = stream_close(&value);
        if (*conditions) {
            table_add_row(table);
            table_add_cell(table, TONE_PLAIN, "%s", "");
            table_add_cell(table, TONE_QUIET, "with %s", conditions);
        }
        free(conditions);
    }
}

void compose_machines(Document *document, const Lineup *lineup) {
    if (arrlenu(lineup->runs) > 1)
        add_machine_list(document_add_table(document), lineup);
    else if (arrlenu(lineup->runs) && !lineup->runs->result->dry_run)
        add_machine(document_add_table(document), lineup->runs);
}

static ColumnKind kind_of_column(const Section *section, size_t column) {
    bool numbers = true;
    for (size_t row = 0; row < arrlenu(section->rows); row++) {
        size_t cells = arrlenu(section->rows[row]);
        bool spans = column + 1 == cells && cells < arrlenu(section->headings);
        const char *text = column < cells && !spans ? section->rows[row][column] : NULL;
        if (text && (strlen(text) > 20 || !strchr("0123456789+-<", *text) || !strncmp(text, "--", 2)))
            numbers = false;
    }
    return !column ? COLUMN_LABEL : numbers ? COLUMN_NUMBER : COLUMN_TEXT;
}

static Tone tone_of_verdict(const char *text) {
    static const char *const verdicts[] = {"regression", "improvement", "inconclusive", NULL};
    static const Tone tones[] = {TONE_PLAIN, TONE_BAD, TONE_GOOD, TONE_WARNING};
    return tones[text ? word_index(verdicts, text) + 1 : 0];
}

static void add_section_table(Table *table, const Section *section) {
    size_t columns = arrlenu(section->headings);
    for (size_t column = 0; column < columns; column++)
        table_add_column(table, kind_of_column(section, column), section->headings[column]);
    for (size_t row = 0; row < arrlenu(section->rows); row++) {
        char **cells = section->rows[row];
        table_add_row(table);
        for (size_t column = 0; column < MIN(arrlenu(cells), columns); column++)
            table_add_cell(table, tone_of_verdict(cells[column]), "%s", cells[column] ? cells[column] : "");
    }
}

void compose_sections(Document *document, const Report *report) {
    for (size_t i = 0; i < arrlenu(report->sections); i++) {
        const Section *section = &report->sections[i];
        if (section->title)
            document_add_heading(document, section->title);
        for (size_t line = 0; line < arrlenu(section->lines); line++)
            document_add_text(document, TONE_PLAIN, "%s", section->lines[line]);
        if (arrlenu(section->headings))
            add_section_table(document_add_table(document), section);
        for (size_t note = 0; note < arrlenu(section->notes); note++)
            document_add_text(document, TONE_PLAIN, "%s", section->notes[note]);
    }
}

void compose_scene_heading(Document *document, const LineupScene *scene) {
    Labels labels = labels_make(scene, false);
    char *title = !scene->name     ? text_copy(labels.shared)
                  : *labels.shared ? text_format("%s (%s)", scene->name, labels.shared)
                                   : text_copy(scene->name);
    if (*title)
        document_add_heading(document, title);
    if (scene->question)
        document_add_text(document, TONE_PLAIN, "%s", scene->question);
    free(title);
    labels_finish(&labels);
}

void compose_scene_tables(Document *document, const Lineup *lineup, const LineupScene *scene,
                          size_t runs_per_table) {
    if (arrlenu(lineup->runs) > 1)
        compose_side_by_side(document, lineup, scene, runs_per_table);
    else
        compose_one_run(document, lineup->runs, scene);
}

bool compose_status(Table *table, const CaseResult *measured) {
    if (measured->status != STATUS_OK)
        table_add_cell(table, measured->status == STATUS_FAILED ? TONE_BAD : TONE_QUIET, "%s: %s",
                       status_names[measured->status], measured->reason);
    return measured->status != STATUS_OK;
}

static void add_finding(Table *table, const Entry *entry) {
    const CaseResult *measured = entry->measured, *baseline = entry->baseline;
    double ratio = figure_ratio(measured, baseline, METRIC_GPU);
    Finding finding = figure_finding(measured, baseline, METRIC_GPU);
    if (measured->status != STATUS_OK)
        table_add_cell(table, TONE_QUIET, "%s", status_names[measured->status]);
    else if (isnan(ratio))
        table_add_cell(table, TONE_QUIET,
                       isnan(measured->metrics[METRIC_GPU].value) ? "no GPU time" : "no baseline");
    else if (finding == FINDING_UNKNOWN)
        table_add_cell(table, TONE_QUIET, "too few rounds to tell");
    else if (finding == FINDING_SAME)
        table_add_cell(table, TONE_PLAIN, "no difference beyond the noise");
    else
        table_add_cell(table, finding == FINDING_HELPS ? TONE_GOOD : TONE_BAD, "%s: %s",
                       finding_names[finding], number_change(ratio).text);
    double traffic = baseline ? measured->traffic.tiler_bytes / baseline->traffic.tiler_bytes : NAN;
    table_add_cell(table, TONE_PLAIN, "%s", number_change(traffic).text);
}

static Table *start_findings(Document *document, bool several_runs) {
    document_add_heading(document, "The rules, as measured here");
    Table *table = document_add_table(document);
    table_add_column(table, COLUMN_LABEL, "scene");
    table_add_column(table, COLUMN_TEXT, "case");
    table_add_column(table, COLUMN_TEXT, "rule");
    if (several_runs)
        table_add_column(table, COLUMN_TEXT, "run");
    table_add_column(table, COLUMN_TEXT, "GPU time\nagainst the baseline");
    table_add_column(table, COLUMN_NUMBER, "traffic\n(tiler\nmodel)");
    return table;
}

static void add_rule_rows(Table *table, const Lineup *lineup, const LineupScene *scene) {
    Labels labels = labels_make(scene, false);
    size_t named = 0;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const Entry *entries = scene->rows[row].entries;
        const Case *spec = &entries->measured->spec;
        char *label = labels_text(&labels, row, NULL);
        for (size_t i = 0; spec->rule && spec->baseline && i < arrlenu(entries); i++) {
            table_add_row(table);
            table_add_cell(table, TONE_PLAIN, "%s", named++ ? "" : scene->name ? scene->name : "-");
            table_add_cell(table, TONE_PLAIN, "%s", i ? "" : label);
            table_add_cell(table, TONE_QUIET, "%s", i ? "" : spec->rule);
            if (arrlenu(lineup->runs) > 1)
                table_add_cell(table, TONE_PLAIN, "%s", lineup->runs[entries[i].run].tag);
            add_finding(table, &entries[i]);
        }
        free(label);
    }
    labels_finish(&labels);
}

void compose_findings(Document *document, const Lineup *lineup) {
    Table *table = NULL;
    for (size_t i = 0; i < arrlenu(lineup->scenes); i++) {
        const LineupScene *scene = &lineup->scenes[i];
        bool tested = false;
        for (size_t row = 0; row < arrlenu(scene->rows); row++) {
            const Entry *entry = scene->rows[row].entries;
            const Case *spec = &entry->measured->spec;
            tested |= spec->rule && spec->baseline && !lineup->runs[entry->run].result->dry_run;
        }
        if (tested && !table)
            table = start_findings(document, arrlenu(lineup->runs) > 1);
        if (tested)
            add_rule_rows(table, lineup, scene);
    }
}

void compose_legend(Document *document, const Lineup *lineup) {
    Entry *entries = lineup_entries(lineup);
    size_t fewest = SIZE_MAX, most = 0;
    double level = NAN;
    for (size_t i = 0; i < arrlenu(entries); i++) {
        size_t rounds = case_result_rounds(entries[i].measured);
        fewest = rounds ? MIN(fewest, rounds) : fewest;
        most = MAX(most, rounds);
        level = fmin(level, entries[i].measured->interval_level);
    }
    arrfree(entries);
    if (!most)
        return;
    Stream text;
    stream_open(&text);
    if (most == 1)
        fputs("One round, so no spread.", text.out);
    else
        fprintf(text.out, fewest < most ? "Medians of %zu to %zu rounds" : "Medians of %zu rounds", fewest,
                most);
    if (most > 1)
        fprintf(text.out, isnan(level) ? "." : "; ± is half their %.4g%% interval.", level * 100);
    if (arrlenu(lineup->runs) > 1)
        fputs(" Ratios are to the first run that measured the case. CPU submit belongs to the CPU and the "
              "driver as much as to the GPU.",
              text.out);
    else
        fputs(" Ratios are of times, to the baseline (1.00x). CPU FPS is what the CPU alone would allow.",
              text.out);
    document_add_text(document, TONE_QUIET, "%s", stream_close(&text));
    free(text.text);
}

void compose_warnings(Document *document, const Lineup *lineup) {
    Entry *entries = lineup_entries(lineup);
    for (WarningId id = 0; id < WARNING_KINDS; id++) {
        size_t count = 0, measured = 0;
        const Entry *first = NULL;
        for (const Entry *entry = entries; entry < entries + arrlenu(entries); entry++) {
            measured += entry->measured->status == STATUS_OK;
            if (warning_applies(id, lineup->runs[entry->run].result, entry->measured) && !count++)
                first = entry;
        }
        if (!first)
            continue;
        Stream scope;
        stream_open(&scope);
        if (count < measured) {
            fprintf(scope.out, " This concerns %s", first->measured->spec.name);
            if (arrlenu(lineup->runs) > 1)
                fprintf(scope.out, " in run %s", lineup->runs[first->run].tag);
            fprintf(scope.out, count > 1 ? " and %zu more." : ".", count - 1);
        }
        document_add_text(document, TONE_WARNING, "Warning: %s %s%s", warning_table[id].message,
                          warning_table[id].remedy, stream_close(&scope));
        free(scope.text);
    }
    arrfree(entries);
}

Document compose_report(const Report *report, const Lineup *lineup, size_t runs_per_table) {
    Document document = {0};
    compose_machines(&document, lineup);
    if (arrlenu(report->sections)) {
        // The conclusion comes last, where the eye is when a command ends.
        compose_warnings(&document, lineup);
        compose_sections(&document, report);
        return document;
    }
    for (size_t i = 0; i < arrlenu(lineup->scenes); i++) {
        compose_scene_heading(&document, &lineup->scenes[i]);
        compose_scene_tables(&document, lineup, &lineup->scenes[i], runs_per_table);
    }
    if (!arrlenu(lineup->scenes))
        document_add_text(&document, TONE_PLAIN, "No cases.");
    compose_findings(&document, lineup);
    compose_legend(&document, lineup);
    compose_warnings(&document, lineup);
    return document;
}
