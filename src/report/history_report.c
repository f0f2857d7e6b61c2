#include "report/history_report.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "base/stream.h"
#include "base/text.h"
#include "report/number.h"

typedef struct {
    const History *history;
    char **names; // Of the results; growable.
    Report report;
} Page;

static bool label_varies(const History *history, const Label *label) {
    const char *first = label_list_find(history->results[0]->labels, label->key),
               *last = label_list_find(arrlast(history->results)->labels, label->key);
    return !first || !last || strcmp(first, label->value) != 0 || strcmp(last, label->value) != 0;
}

// Git takes the start of a hash for the whole.
static int shown_length(const char *value) {
    enum { WHOLE_HASH = 40, SHORT_HASH = 10 };
    size_t length = strlen(value);
    return length >= WHOLE_HASH && strspn(value, "0123456789abcdef") == length ? SHORT_HASH : (int)length;
}

// By the labels that tell it from the others, or else by its date.
static char *name_result(const History *history, const Result *result) {
    Stream name;
    stream_open(&name);
    for (const Label *label = result->labels; label < result->labels + arrlenu(result->labels); label++)
        if (strcmp(label->key, ORDER_LABEL) != 0 && label_varies(history, label))
            stream_printf(&name, "%s%.*s", name.size ? " " : "", shown_length(label->value), label->value);
    const char *order = label_list_find(result->labels, ORDER_LABEL);
    if (!name.size)
        stream_put(&name, order ? order : *result->date ? result->date : "undated");
    return stream_close(&name);
}

static const char *name_at(const Page *page, const Track *track, size_t point) {
    return page->names[track->points[point].result];
}

static cJSON *labels_at(const Page *page, const Track *track, size_t point) {
    return label_list_to_json(page->history->results[track->points[point].result]->labels);
}

static bool has_several_devices(const CaseHistory *history) {
    const char *first = history->tracks->points->measured->device.name;
    for (size_t i = 0; i < arrlenu(history->tracks); i++)
        if (strcmp(history->tracks[i].points->measured->device.name, first) != 0)
            return true;
    return false;
}

// Starts a finding's row and its entry in the JSON's list.
static cJSON *add_finding(Page *page, const char *list, const CaseHistory *history, const Track *track,
                          double ratio) {
    const char *device = track->points->measured->device.name;
    char **row = NULL;
    arrput(row, has_several_devices(history) ? text_format("%s [%s]", history->name, device)
                                             : text_copy(history->name));
    arrput(row, text_copy(metric_table[track->metric].name));
    arrput(row, text_copy(number_ratio(ratio).text));
    arrput(arrlast(page->report.sections).rows, row);
    cJSON *json = json_append_object(cJSON_GetObjectItem(page->report.json, list));
    json_put(json, "case", json_text(history->name));
    json_put(json, "device", json_text(device));
    json_put(json, "metric", json_text(metric_table[track->metric].name));
    json_put(json, "ratio", json_figure(ratio));
    return json;
}

static void add_cell(Page *page, char *text) {
    char ***row = &arrlast(arrlast(page->report.sections).rows);
    arrput(*row, text);
}

static void add_steps(Page *page, const CaseHistory *history, const Track *track) {
    for (const Step *step = track->trend.steps; step < track->trend.steps + arrlenu(track->trend.steps);
         step++) {
        cJSON *json = add_finding(page, "steps", history, track, step->ratio);
        double figures[] = {step->before, step->before * step->ratio};
        for (size_t i = 0; i < COUNT_OF(figures); i++) {
            double figure = metric_table[track->metric].higher_is_better ? 1 / figures[i] : figures[i];
            add_cell(page, text_copy(number_figure(figure).text));
            json_put(json, i ? "after" : "before", json_figure(figure));
        }
        add_cell(page, text_copy(name_at(page, track, step->at)));
        add_cell(page, text_format("%s..%s", name_at(page, track, step->earliest - 1),
                                   name_at(page, track, step->latest)));
        json_put(json, "labels", labels_at(page, track, step->at));
        json_put(json, "date", json_text(page->history->results[track->points[step->at].result]->date));
        json_put(json, "surely_before", labels_at(page, track, step->earliest - 1));
        json_put(json, "surely_after", labels_at(page, track, step->latest));
    }
}

static void add_creep(Page *page, const CaseHistory *history, const Track *track) {
    size_t last = arrlenu(track->points) - 1;
    if (track->trend.creep == 1)
        return;
    cJSON *json = add_finding(page, "creeps", history, track, track->trend.creep);
    add_cell(page, text_format("%s..%s", name_at(page, track, 0), name_at(page, track, last)));
    json_put(json, "from", labels_at(page, track, 0));
    json_put(json, "to", labels_at(page, track, last));
}

// Fills the last section, and gives whether there was anything to find.
static bool add_findings(Page *page, void (*add)(Page *page, const CaseHistory *history, const Track *track),
                         const char *none) {
    const CaseHistory *cases = page->history->cases;
    for (const CaseHistory *history = cases; history < cases + arrlenu(cases); history++)
        for (size_t i = 0; i < arrlenu(history->tracks); i++)
            add(page, history, &history->tracks[i]);
    Section *section = &arrlast(page->report.sections);
    if (!section->rows)
        section->lines = TEXTS_OF(none);
    return section->rows;
}

static void add_changes(Page *page) {
    const SetupChange *changes = page->history->changes;
    cJSON *list = json_put(page->report.json, "machine_changes", cJSON_CreateArray());
    if (!changes)
        return;
    Section *section = report_add_section(&page->report, "Changes of machine or options");
    for (const SetupChange *change = changes; change < changes + arrlenu(changes); change++) {
        Stream line;
        stream_printf(stream_open(&line), "At %s", page->names[change->result]);
        for (size_t i = 0; i < arrlenu(change->differences); i++)
            stream_printf(&line, "%s %s", i ? ";" : ":", change->differences[i]);
        arrput(section->lines, stream_close(&line));
        cJSON *json = json_append_object(list);
        json_put(json, "labels", label_list_to_json(page->history->results[change->result]->labels));
        json_put(json, "differences", json_texts(change->differences));
    }
    section->notes = TEXTS_OF("Results are compared only with those of the same machine and options.");
}

static void add_losses(Page *page) {
    const CaseHistory *cases = page->history->cases;
    cJSON *list = json_put(page->report.json, "lost_cases", cJSON_CreateArray());
    Section *section = NULL;
    for (const CaseHistory *history = cases; history < cases + arrlenu(cases); history++) {
        const CaseResult *lost = history->lost.measured;
        if (!lost)
            continue;
        section = section ? section : report_add_section(&page->report, "Cases that no longer run");
        arrput(section->lines, text_format("%s has %s since %s: %s", history->name,
                                           lost->status == STATUS_FAILED ? "failed" : "been skipped",
                                           page->names[history->lost.result], lost->reason));
        cJSON *json = json_append_object(list);
        json_put(json, "case", json_text(history->name));
        json_put(json, "labels", label_list_to_json(page->history->results[history->lost.result]->labels));
        json_put(json, "reason", json_text(lost->reason));
    }
}

static void add_chart(Page *page, const CaseHistory *history) {
    Chart chart = {.subject = text_copy(history->name), .metric = history->worst_metric, .is_zoomed = true};
    for (const Track *track = history->tracks; track < history->tracks + arrlenu(history->tracks); track++) {
        if (track->metric != chart.metric)
            continue;
        const Result *first = page->history->results[track->points->result];
        ChartLine line = {.name =
                              text_format("%s, %s", track->points->measured->device.name, first->host.cpu)};
        for (size_t i = 0; i < arrlenu(track->points); i++) {
            ChartPoint point = {.x = (double)track->points[i].result, .measured = track->points[i].measured};
            utf8_store(point.tick, sizeof point.tick / 2, name_at(page, track, i));
            arrput(line.points, point);
        }
        for (const Step *step = track->trend.steps; step < track->trend.steps + arrlenu(track->trend.steps);
             step++)
            arrput(chart.marks, ((ChartMark){(double)track->points[step->at].result - 0.5,
                                             text_format("%s at %.12s", number_change(step->ratio).text,
                                                         name_at(page, track, step->at))}));
        arrput(chart.lines, line);
    }
    for (size_t i = 0; i < arrlenu(page->history->changes); i++)
        arrput(chart.marks, ((ChartMark){(double)page->history->changes[i].result - 0.5,
                                         text_copy("machine or options")}));
    arrput(page->report.charts, chart);
}

static void add_summary(Page *page) {
    const History *history = page->history;
    size_t results = arrlenu(history->results), cases = arrlenu(history->cases);
    char ***lines = &report_add_section(&page->report, "History")->lines;
    arrput(*lines, text_format("%zu case%s in %zu result%s, from %s to %s, in the order of their %s.", cases,
                               cases == 1 ? "" : "s", results, results == 1 ? "" : "s", page->names[0],
                               arrlast(page->names), history->by_label ? "label " ORDER_LABEL : "dates"));
    json_put(page->report.json, "result_count", json_figure((double)results));
    json_put(page->report.json, "ordered_by", json_text(history->by_label ? ORDER_LABEL : "date"));
}

Report history_report(const History *history) {
    Page page = {.history = history, .report.json = cJSON_CreateObject()};
    Report *report = &page.report;
    for (size_t i = 0; i < arrlenu(history->results); i++)
        arrput(page.names, name_result(history, history->results[i]));
    add_summary(&page);
    add_losses(&page);
    json_put(report->json, "steps", cJSON_CreateArray());
    Section *section = report_add_section(report, "Steps");
    if (add_findings(
            &page, add_steps,
            "None stands out from the noise. A step in a time shows once it has two results on each side.")) {
        section->headings =
            TEXTS_OF("case", "metric", "ratio", "before", "after", "first seen at", "search in");
        section->notes =
            TEXTS_OF("A ratio above 1 is slower. The last column holds the cause with a chance of 95%.");
    }
    json_put(report->json, "creeps", cJSON_CreateArray());
    section = report_add_section(report, "Slow creep");
    if (add_findings(&page, add_creep, "None stands out from the noise."))
        section->headings = TEXTS_OF("case", "metric", "ratio", "over");
    add_changes(&page);
    for (size_t i = 0; i < arrlenu(history->cases); i++)
        add_chart(&page, &history->cases[i]);
    texts_free(page.names);
    return page.report;
}
