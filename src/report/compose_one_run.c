// A scene's tables where there is one run: a row for each case.
#include "analysis/figures.h"
#include "base/containers.h"
#include "base/stream.h"
#include "options/value.h"
#include "report/compose.h"
#include "report/labels.h"
#include "report/number.h"
#include "result/warnings.h"

#include <math.h>

static void add_number(Table *table, NumberText number) {
    table_add_cell(table, TONE_PLAIN, "%s", number.text);
}

// With its spread, if this time is the scene's subject.
static void add_ratio(Table *table, const Entry *entry, MetricId id, bool with_spread) {
    Tone tone = tone_of_finding(figure_finding(entry->measured, entry->baseline, id));
    Ratio ratio = figure_ratio(entry->measured, entry->baseline, id);
    bool is_baseline = entry->baseline == entry->measured;
    table_add_cell(table, is_baseline ? TONE_QUIET : tone, "%s", number_ratio(ratio.value).text);
    Metric interval = {.value = ratio.value, .low = ratio.low, .high = ratio.high};
    if (with_spread)
        table_add_cell(table, TONE_QUIET, "%s",
                       is_baseline ? "" : number_spread(metric_spread(&interval)).text);
}

// `longest` is the time that fills a bar, or 0 if this time is not the scene's subject.
static void add_time(Table *table, const Entry *entry, MetricId id, double longest) {
    const Metric *metric = &entry->measured->metrics[id];
    Cell *cell = table_add_cell(table, longest > 0 ? TONE_STRONG : TONE_PLAIN, "%s",
                                number_figure(metric->value).text);
    if (longest > 0 && metric->value > 0)
        cell->bar = (float)(metric->value / longest);
}

static void add_spread(Table *table, const Metric *metric) {
    table_add_cell(table, TONE_QUIET, "%s", number_spread(metric_spread(metric)).text);
}

static void add_main_columns(Table *table, bool about_gpu, bool bars) {
    table_add_column(table, COLUMN_NUMBER, "draw\ncalls");
    table_add_column(table, COLUMN_NUMBER, "state\nchanges");
    table_add_column(table, COLUMN_NUMBER, "CPU submit\nms")->has_bars = bars && !about_gpu;
    if (!about_gpu)
        table_add_column(table, COLUMN_NUMBER, "CPU\nspread");
    table_add_column(table, COLUMN_NUMBER, "CPU\nratio");
    if (!about_gpu)
        table_add_column(table, COLUMN_NUMBER, "ratio\nspread");
    table_add_column(table, COLUMN_NUMBER, "ns per\ndraw");
    table_add_column(table, COLUMN_NUMBER, "GPU\nms")->has_bars = bars && about_gpu;
    if (about_gpu) {
        table_add_column(table, COLUMN_NUMBER, "GPU\nspread");
        table_add_column(table, COLUMN_NUMBER, "GPU\nratio");
        table_add_column(table, COLUMN_NUMBER, "ratio\nspread");
    }
    table_add_column(table, COLUMN_NUMBER, "FPS");
    table_add_column(table, COLUMN_NUMBER, "FPS\nlow");
    table_add_column(table, COLUMN_NUMBER, "CPU\nFPS");
    table_add_column(table, COLUMN_NUMBER, "bound");
}

static void add_main_cells(Table *table, const Run *run, const Entry *entry, bool about_gpu, double longest) {
    static const char *const bounds[] = {"-", "CPU", "GPU", "logic", "cap"};
    const CaseResult *measured = entry->measured;
    add_number(table, number_count(figure_count(measured, COUNT_DRAW_CALLS)));
    add_number(table, number_count(figure_state_changes(measured)));
    add_time(table, entry, METRIC_CPU, about_gpu ? 0 : longest);
    if (!about_gpu)
        add_spread(table, &measured->metrics[METRIC_CPU]);
    add_ratio(table, entry, METRIC_CPU, !about_gpu);
    add_number(table, number_figure(figure_ns_per_draw(measured)));
    add_time(table, entry, METRIC_GPU, about_gpu ? longest : 0);
    if (about_gpu) {
        add_spread(table, &measured->metrics[METRIC_GPU]);
        add_ratio(table, entry, METRIC_GPU, true);
    }
    add_number(table, number_figure(measured->metrics[METRIC_FPS].value));
    add_number(table, number_figure(measured->metrics[METRIC_FPS_LOW].value));
    add_number(table, number_figure(figure_cpu_fps(measured)));
    table_add_cell(table, TONE_PLAIN, "%s", bounds[result_bound(run->result, measured)]);
}

// A baseline that has a baseline of its own does not show 1.00x, so the table alone would mislead.
static void add_chained_baselines(Document *document, const GridScene *scene, const Labels *labels) {
    struct {
        const CaseResult *key;
        size_t value;
    } *with_baseline = NULL; // Their rows.
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const Entry *entry = scene->rows[row].entries;
        if (entry->baseline && entry->baseline != entry->measured)
            hmput(with_baseline, entry->measured, row);
    }
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        ptrdiff_t found = hmgeti(with_baseline, scene->rows[row].entries->baseline);
        if (found < 0)
            continue;
        char *name = labels_text(labels, row, NULL);
        char *baseline_name = labels_text(labels, with_baseline[found].value, NULL);
        document_add_text(document, TONE_QUIET, "The ratios of %s are to %s.", name, baseline_name);
        free(name);
        free(baseline_name);
    }
    hmfree(with_baseline);
}

static void add_main_table(Document *document, const Run *run, const GridScene *scene) {
    MetricId subject = grid_subject(scene);
    double longest = 0;
    for (size_t row = 0; row < arrlenu(scene->rows); row++)
        longest = fmax(longest, scene->rows[row].entries->measured->metrics[subject].value);
    Labels labels = labels_make(scene, true);
    Table *table = document_add_table(document);
    labels_add_columns(&labels, table);
    bool alone = arrlenu(scene->rows) == 1;
    add_main_columns(table, scene->has_rules, !alone);
    const char *no_gpu_time = NULL;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        Entry entry = *scene->rows[row].entries;
        if (alone && !entry.measured->spec.baseline)
            entry.baseline = entry.measured;
        labels_add_row(&labels, row, table);
        if (compose_status(table, entry.measured))
            continue;
        add_main_cells(table, run, &entry, scene->has_rules, longest);
        if (!no_gpu_time)
            no_gpu_time = entry.measured->metrics[METRIC_GPU].reason;
    }
    add_chained_baselines(document, scene, &labels);
    if (no_gpu_time)
        document_add_text(document, TONE_QUIET, "No GPU time: %s", no_gpu_time);
    labels_finish(&labels);
}

// A further table, shown if it concerns any of the scene's cases.
typedef struct {
    bool (*concerns)(const GridScene *scene, const CaseResult *measured);
    void (*add_cells)(Table *table, const CaseResult *measured);
    const char *caption;
    const char *headings[10];
} Extra;

static bool compiles_late(const GridScene *scene, const CaseResult *measured) {
    (void)scene;
    return !measured->spec.options.prewarm;
}

static void add_hitches(Table *table, const CaseResult *measured) {
    static const MetricId ids[] = {METRIC_SETUP, METRIC_FIRST_FRAME, METRIC_WORST_FRAME, METRIC_FRAME};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        add_number(table, number_figure(measured->metrics[ids[i]].value));
}

static bool is_sustained(const GridScene *scene, const CaseResult *measured) {
    (void)scene;
    return measured->sustained.start[METRIC_FRAME] > 0;
}

static void add_ends(Table *table, const CaseResult *measured) {
    static const MetricId ids[] = {METRIC_CPU, METRIC_GPU, METRIC_FRAME};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        double start = measured->sustained.start[ids[i]], end = measured->sustained.end[ids[i]];
        add_number(table, number_figure(start));
        add_number(table, number_figure(end));
        table_add_cell(table, TONE_STRONG, "%s", number_change(end / start).text);
    }
}

static bool has_traffic(const GridScene *scene, const CaseResult *measured) {
    return scene->has_rules && measured->traffic.tiler_bytes > 0;
}

static void add_traffic(Table *table, const CaseResult *measured) {
    double bytes[] = {measured->traffic.tiler_bytes, measured->traffic.immediate_bytes};
    add_number(table, number_figure(measured->picture.overdraw));
    add_number(table, number_figure(figure_pixels_per_s(measured) / 1e6));
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        add_number(table, number_figure(bytes[i] / 1e6));
        add_number(table, number_figure(figure_gb_per_s_at_60_fps(bytes[i])));
    }
}

static const Extra EXTRAS[] = {
    {compiles_late,
     add_hitches,
     "Hitches, where pipelines are compiled at first use:",
     {"setup\nms", "first frame\nms", "worst frame\nms", "usual frame\nms"}},
    {is_sustained,
     add_ends,
     "The end of the run against its start:",
     {"CPU ms\nstart", "end", "change", "GPU ms\nstart", "end", "change", "frame ms\nstart", "end",
      "change"}},
    {has_traffic,
     add_traffic,
     "Pixels shaded, and memory traffic from a model (not measured):",
     {"overdraw", "Mpixels/s\nshaded", "tiler model\nMB/frame", "GB/s at\n60 FPS",
      "immediate model\nMB/frame", "GB/s at\n60 FPS"}},
};

static void add_extra_table(Document *document, const GridScene *scene, const Extra *extra) {
    bool wanted = false;
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const CaseResult *measured = scene->rows[row].entries->measured;
        wanted |= measured->status == STATUS_OK && extra->concerns(scene, measured);
    }
    if (!wanted)
        return;
    document_add_text(document, TONE_PLAIN, "%s", extra->caption);
    Labels labels = labels_make(scene, false);
    Table *table = document_add_table(document);
    labels_add_columns(&labels, table);
    for (const char *const *heading = extra->headings; *heading; heading++)
        table_add_column(table, COLUMN_NUMBER, *heading);
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const CaseResult *measured = scene->rows[row].entries->measured;
        if (measured->status == STATUS_OK) {
            labels_add_row(&labels, row, table);
            extra->add_cells(table, measured);
        }
    }
    labels_finish(&labels);
}

static void put_changed_options(Stream *out, const Options *options, const Options *usual) {
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (OPTION_IS(option, draws) || !option_equal(option, options, usual))
            stream_printf(out, "%s%s=%s", out->size ? " " : "", option->name,
                          option_text(option, options).text);
}

static void add_planned_cases(Table *table, const GridScene *scene) {
    Options defaults = options_default();
    defaults.depth_write = DEPTH_WRITE_ON;
    defaults.dynamic_state = DYNAMIC_STATE_OFF;
    defaults.rendering = RENDERING_PASSES;
    defaults.command_buffers = COMMAND_BUFFERS_PRIMARY;
    table_add_column(table, COLUMN_LABEL, "case");
    table_add_column(table, COLUMN_TEXT, scene->has_calls ? "repeats" : "resolved options, but for defaults");
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const CaseResult *planned = scene->rows[row].entries->measured;
        const Case *spec = &planned->spec;
        table_add_row(table);
        table_add_cell(table, TONE_STRONG, "%s", spec->name);
        if (compose_status(table, planned))
            continue;
        if (spec->call) {
            table_add_cell(table, TONE_PLAIN, "%s", spec->call);
            continue;
        }
        Stream text;
        put_changed_options(stream_open(&text), &spec->options, &defaults);
        for (uint32_t i = 0; i < spec->group_count && spec->groups[i].name[0]; i++) {
            stream_printf(&text, "; %s:", spec->groups[i].name);
            put_changed_options(&text, &spec->groups[i].options, &spec->options);
        }
        table_add_cell(table, TONE_PLAIN, "%s", stream_close(&text));
        free(text.text);
    }
}

void compose_one_run(Document *document, const Run *run, const GridScene *scene) {
    if (run->result->dry_run) {
        add_planned_cases(document_add_table(document), scene);
        return;
    }
    add_main_table(document, run, scene);
    for (size_t i = 0; i < COUNT_OF(EXTRAS); i++)
        add_extra_table(document, scene, &EXTRAS[i]);
}
