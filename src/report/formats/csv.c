// One row for each case and run; or a command's own tables, if it has any.
#include "analysis/figures.h"
#include "base/containers.h"
#include "base/stream.h"
#include "options/value.h"
#include "report/escape.h"
#include "report/formats/writers.h"

#include <math.h>

// The line of headings and the rows are written by the same code, so that they cannot differ.
typedef struct {
    Stream *out;
    bool headings, started;
} Line;

// False once it has written the heading in place of the value.
static bool start_field(Line *line, const char *name, const char *suffix) {
    if (line->started)
        stream_put_char(line->out, ',');
    line->started = true;
    if (line->headings)
        stream_printf(line->out, "%s%s", name, suffix);
    return !line->headings;
}

static void put_text(Line *line, const char *name, const char *text) {
    if (start_field(line, name, ""))
        escape_csv(line->out, text);
}

static void put_number(Line *line, const char *name, const char *suffix, double value) {
    if (start_field(line, name, suffix) && isfinite(value))
        stream_printf(line->out, value >= 1e5 ? "%.0f" : "%.6g", value);
}

static void put_ratio(Line *line, const char *name, Ratio ratio) {
    put_number(line, name, "", ratio.value);
    put_number(line, name, "_low", ratio.low);
    put_number(line, name, "_high", ratio.high);
}

static void put_figures(Line *line, const Result *result, const Entry *entry) {
    const CaseResult *measured = entry->measured;
    for (CountId id = 0; id < COUNT_KINDS; id++)
        put_number(line, count_table[id].name, "", figure_count(measured, id));
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        const Metric *metric = &measured->metrics[id];
        // The column fps_low is the lower end of the interval of fps.
        const char *name = id == METRIC_FPS_LOW ? "slowest_fps" : metric_table[id].name;
        put_number(line, name, "", metric->value);
        put_number(line, name, "_low", metric->low);
        put_number(line, name, "_high", metric->high);
        put_number(line, name, "_p99", metric->p99);
    }
    put_number(line, "rounds", "", (double)case_result_rounds(measured));
    put_number(line, "interval_level", "", measured->interval_level);
    put_number(line, "ns_per_draw", "", figure_ns_per_draw(measured));
    put_number(line, "above_baseline_ns", "", figure_ns_above_baseline(measured, entry->baseline));
    put_number(line, "cpu_fps", "", figure_cpu_fps(measured));
    put_ratio(line, "cpu_ratio",
              figure_ratio(measured, entry->baseline,
                           case_result_is_counted(measured) ? METRIC_INSTRUCTIONS
                                                            : metric_on_cpu(&measured->spec)));
    put_ratio(line, "gpu_ratio", figure_ratio(measured, entry->baseline, metric_on_gpu(&measured->spec)));
    Bound bound = result_bound(result, measured);
    put_text(line, "bound", bound ? bound_names[bound] : NULL);
    put_text(line, "picture_verified",
             measured->spec.call          ? NULL
             : measured->picture.verified ? "true"
                                          : "false");
    put_number(line, "overdraw", "", measured->picture.overdraw);
    put_number(line, "pixels_per_s", "", figure_pixels_per_s(measured));
    put_number(line, "model_tiler_bytes", "", measured->traffic.tiler_bytes);
    put_number(line, "model_immediate_bytes", "", measured->traffic.immediate_bytes);
}

static void put_unknown_options(Line *line, const UnknownOption *options) {
    Stream text;
    stream_open(&text);
    for (size_t i = 0; i < arrlenu(options); i++)
        stream_printf(&text, "%s%s=%s", i ? " " : "", options[i].name, options[i].value);
    put_text(line, "unknown_options", stream_close(&text));
    free(text.text);
}

static void put_line(Stream *out, const Run *run, const Entry *entry, bool headings) {
    Line line = {.out = out, .headings = headings};
    const CaseResult *measured = entry->measured;
    put_text(&line, "name", measured->spec.name);
    put_text(&line, "scene", measured->spec.scene);
    put_text(&line, "case", measured->spec.label);
    put_text(&line, "status", status_names[measured->status]);
    put_text(&line, "reason", measured->reason);
    put_text(&line, "run", run->tag);
    put_text(&line, "device", measured->device.name);
    put_text(&line, "device_type", *measured->device.name ? device_type_names[measured->device.type] : NULL);
    put_text(&line, "driver", measured->device.driver);
    put_text(&line, "cpu", run->result->host.cpu);
    put_text(&line, "date", run->result->date);
    put_text(&line, "complete", result_is_whole(run->result) ? "true" : "false");
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (start_field(&line, option->name, "") && case_takes(&measured->spec, option))
            escape_csv(out, case_result_option(measured, option, NO_GROUP, &(ValueText){""}));
    put_figures(&line, run->result, entry);
    put_unknown_options(&line, measured->unknown_options);
    stream_put_char(out, '\n');
}

static bool has_reasons(const Section *section) {
    bool found = section->has_reasons;
    for (size_t row = 0; row < arrlenu(section->rows); row++)
        found |= arrlenu(section->rows[row]) < arrlenu(section->headings);
    return found;
}

// A short row's sentence goes to a last column, so that every column holds one kind of thing. `reason` is
// what a full row has there; NULL if there is no such column.
static void put_cells(Stream *out, char **cells, size_t columns, const char *reason) {
    size_t count = arrlenu(cells);
    if (count && count < columns)
        reason = cells[--count];
    for (size_t i = 0; i < columns + (reason != NULL); i++) {
        stream_put(out, i ? "," : "");
        escape_csv(out, i == columns ? reason : i < count ? cells[i] : NULL);
    }
    stream_put_char(out, '\n');
}

// False if there was no table.
static bool put_sections(Stream *out, const Section *sections) {
    bool any = false;
    for (size_t i = 0; i < arrlenu(sections); i++) {
        size_t columns = arrlenu(sections[i].headings);
        if (!columns)
            continue;
        if (any)
            stream_put_char(out, '\n');
        any = true;
        bool reasons = has_reasons(&sections[i]);
        put_cells(out, sections[i].headings, columns, reasons ? "reason" : NULL);
        for (size_t row = 0; row < arrlenu(sections[i].rows); row++)
            put_cells(out, sections[i].rows[row], columns, reasons ? "" : NULL);
    }
    return any;
}

void format_csv(Stream *out, const FormatInput *input) {
    if (put_sections(out, input->report->sections))
        return;
    CaseResult blank = case_result_empty();
    Result empty = {0};
    put_line(out, &(Run){.result = &empty}, &(Entry){.measured = &blank}, true);
    Entry *entries = grid_entries(&input->grid);
    for (size_t i = 0; i < arrlenu(entries); i++)
        put_line(out, &input->grid.runs[entries[i].run], &entries[i], false);
    arrfree(entries);
}
