#include "base/containers.h"
#include "base/text.h"
#include "report/chart.h"
#include "report/formats/html.h"
#include "report/labels.h"
#include "report/number.h"

#include <math.h>
#include <string.h>

typedef struct {
    ChartLine *lines;
    struct {
        char *key; // The line's name, borrowed.
        size_t value;
    } * index;
} Lines;

// Takes the name.
static void add_point(Lines *lines, char *name, ChartPoint point) {
    ptrdiff_t found = lines->lines ? shgeti(lines->index, name) : -1;
    size_t line = found < 0 ? arrlenu(lines->lines) : lines->index[found].value;
    if (found < 0) {
        arrput(lines->lines, (ChartLine){.name = name});
        shput(lines->index, name, line);
    } else {
        free(name);
    }
    arrput(lines->lines[line].points, point);
}

// Releases the lines.
static void put_charts(Stream *out, Lines *lines, MetricId second, const char *subject) {
    Chart chart = {.subject = text_copy(subject), .metric = METRIC_CPU, .lines = lines->lines};
    chart_put(out, &chart);
    chart.metric = second;
    chart_put(out, &chart);
    shfree(lines->index);
    chart_finish(&chart);
}

static void put_sweep(Stream *out, const ResultGrid *grid, const GridScene *scene, const Labels *labels,
                      const Option *option) {
    bool of_draws = OPTION_IS(option, draws);
    size_t runs = arrlenu(grid->runs);
    Lines lines = {0};
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        char *label = labels_text(labels, row, option);
        const Entry *entries = scene->rows[row].entries;
        for (const Entry *entry = entries; entry <= &arrlast(entries); entry++) {
            const Options *options = &entry->measured->spec.options;
            double count = MAX(of_draws ? options->draws : options->threads, 1);
            if (!html_charts_run(entry->run, runs))
                continue;
            ChartPoint point = {.x = log(count), .measured = entry->measured};
            utf8_store(point.tick, sizeof point.tick, number_count(count).text);
            const Run *run = &grid->runs[entry->run];
            add_point(&lines,
                      runs > 1 ? text_format("%s: %s", run->tag, *label ? label : run->device->name)
                               : text_copy(label),
                      point);
        }
        free(label);
    }
    put_charts(out, &lines, of_draws ? METRIC_GPU : METRIC_FRAME,
               of_draws ? "against draws" : "against threads");
}

// The driver may differ: its updates are what a history is watched for.
static bool same_machine(const Run *left, const Run *right) {
    return left->device->index == right->device->index && !strcmp(left->device->name, right->device->name) &&
           !strcmp(left->result->host.cpu, right->result->host.cpu);
}

static int by_date(const void *left, const void *right) {
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    int order = strcmp(a->result->date, b->result->date);
    return order ? order : (a > b) - (a < b);
}

// `dated` are one machine's runs, oldest first. A case's line holds only runs of its latest workload.
static void put_history(Stream *out, const ResultGrid *grid, const GridScene *scene, const Labels *labels,
                        const Run **dated) {
    enum { DAY = sizeof "2000-01-01" - 1, TIME = sizeof "00:00" - 1 };
    bool one_day = !strncmp(dated[0]->result->date, arrlast(dated)->result->date, DAY);
    Lines lines = {0};
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        const CaseResult *latest = NULL;
        for (size_t i = arrlenu(dated); i--;) {
            const Entry *entry = grid_entry(&scene->rows[row], (size_t)(dated[i] - grid->runs));
            if (!entry || (latest && !case_result_same_workload(entry->measured, latest)))
                continue;
            latest = entry->measured;
            const char *date = dated[i]->result->date;
            ChartPoint point = {.x = (double)i, .measured = latest};
            bool by_time = one_day && strlen(date) > DAY;
            utf8_store(point.tick, (by_time ? TIME : DAY) + 1, by_time ? date + DAY + 1 : date);
            add_point(&lines, labels_text(labels, row, NULL), point);
        }
    }
    char *subject = text_format("history on %s", dated[0]->device->name);
    put_charts(out, &lines, METRIC_GPU, subject);
    free(subject);
}

static void put_histories(Stream *out, const ResultGrid *grid, const GridScene *scene, const Labels *labels) {
    size_t *runs = grid_scene_runs(grid, scene);
    bool *taken = memory_alloc(arrlenu(runs), sizeof *taken);
    for (size_t first = 0; first < arrlenu(runs); first++) {
        const Run **dated = NULL;
        for (size_t i = first; i < arrlenu(runs); i++) {
            const Run *run = &grid->runs[runs[i]];
            if (!taken[i] && *run->result->date && same_machine(&grid->runs[runs[first]], run)) {
                arrput(dated, run);
                taken[i] = true;
            }
        }
        if (dated)
            qsort(dated, arrlenu(dated), sizeof *dated, by_date);
        if (dated && strcmp(dated[0]->result->date, arrlast(dated)->result->date) != 0)
            put_history(out, grid, scene, labels, dated);
        arrfree(dated);
    }
    free(taken);
    arrfree(runs);
}

void html_put_curves(Stream *out, const ResultGrid *grid, const GridScene *scene) {
    Labels labels = labels_make(scene, false);
    stream_put(out, "<div class=\"curves\">");
    for (size_t i = 0; i < arrlenu(labels.columns); i++) {
        const Option *option = labels.columns[i].option;
        if (option && (OPTION_IS(option, draws) || OPTION_IS(option, threads)))
            put_sweep(out, grid, scene, &labels, option);
    }
    put_histories(out, grid, scene, &labels);
    stream_put(out, "</div>\n");
    labels_finish(&labels);
}
