#include "analysis/history.h"

#include "analysis/differences.h"
#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"

#include <math.h>

static const MetricSet USUAL_METRICS =
    1U << METRIC_CPU | 1U << METRIC_GPU | 1U << METRIC_FRAME | 1U << METRIC_CALL | 1U << METRIC_INSTRUCTIONS;

typedef struct {
    History history;
    MetricSet metrics;
    struct {
        const char *key;
        size_t value;
    } * case_by_name;
    HistoryPoint *latest; // For each case.
    struct {
        uint64_t key; // The case's setup, plus the metric.
        size_t value;
    } * track_by_setup;
    size_t track_count;
} Builder;

static double order_of(const Result *result) {
    const char *text = label_list_find(result->labels, ORDER_LABEL);
    char *end = NULL;
    double order = text ? strtod(text, &end) : NAN;
    return text && end != text && !*end ? order : NAN;
}

static int by_date(const void *left, const void *right) {
    const Result *one = *(const Result *const *)left, *other = *(const Result *const *)right;
    int order = strcmp(one->date, other->date);
    return order ? order : (one > other) - (one < other);
}

static int by_label(const void *left, const void *right) {
    double one = order_of(*(const Result *const *)left), other = order_of(*(const Result *const *)right);
    return one != other ? (one > other) - (one < other) : by_date(left, right);
}

static uint64_t hash_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

// All that may move a figure, but for the driver and its variables, whose changes are what is sought.
static uint64_t setup_of(const Result *result, const CaseResult *measured) {
    const Host *host = &result->host;
    const DeviceInfo *device = &measured->device;
    const Measurement *measurement = &result->measurement;
    // A count has dcbench's own instructions in it, and nothing of the kernel or the cores.
    bool counts = measurement->counts_instructions;
    const char *texts[] = {measured->spec.name, device->name, host->cpu, counts ? result->version : host->os,
                           counts ? "" : host->governor};
    const double numbers[] = {device->type,
                              device->index,
                              counts ? 0 : host->cores,
                              measurement->version,
                              fmax(measurement->frames, -1),
                              fmax(measurement->warmup, -1),
                              fmax(measurement->duration_s, -1),
                              result->fps_cap,
                              result->in_process,
                              counts};
    uint64_t setup =
        hash_bytes(numbers, sizeof numbers, case_digest(&measured->spec) ^ measured->list_digest);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        setup = hash_text(texts[i], setup);
    for (uint32_t i = 0; i < device->layer_count; i++)
        setup = layer_is_costly(device->layers[i]) ? hash_text(device->layers[i], setup) : setup;
    for (size_t i = 0; i < arrlenu(measured->unknown_options); i++)
        setup = hash_text(measured->unknown_options[i].value,
                          hash_text(measured->unknown_options[i].name, setup));
    return setup;
}

static void mark_change(History *history, HistoryPoint before, HistoryPoint after) {
    if (!history->changes || arrlast(history->changes).result != after.result)
        arrput(history->changes, ((SetupChange){.result = after.result}));
    char ***differences = &arrlast(history->changes).differences;
    differences_of_devices(differences, &before.measured->device, &after.measured->device);
    differences_of_runs(differences, history->results[before.result], history->results[after.result]);
    differences_of_cases(differences, before.measured, after.measured);
}

static size_t case_index(Builder *builder, HistoryPoint point) {
    char *name = point.measured->spec.name;
    if (builder->latest && shgeti(builder->case_by_name, name) >= 0)
        return shget(builder->case_by_name, name);
    shput(builder->case_by_name, name, arrlenu(builder->latest));
    arrput(builder->history.cases, ((CaseHistory){.name = name}));
    arrput(builder->latest, point);
    return arrlenu(builder->latest) - 1;
}

// One run can come twice: in its own file, and in a verdict.
static bool is_repeat(const History *history, HistoryPoint last, HistoryPoint point, MetricId id) {
    const Result *one = history->results[last.result], *other = history->results[point.result];
    return point.measured->run && last.measured->run == point.measured->run &&
           !strcmp(one->date, other->date) && label_list_equal(one->labels, other->labels) &&
           last.measured->metrics[id].value == point.measured->metrics[id].value;
}

// A case that has had figures is lost from its first result without them, until it has some again.
static void note_loss(Builder *builder, HistoryPoint point) {
    ptrdiff_t known = builder->latest ? shgeti(builder->case_by_name, point.measured->spec.name) : -1;
    if (known < 0)
        return;
    size_t index = builder->case_by_name[known].value;
    HistoryPoint *lost = &builder->history.cases[index].lost;
    if (point.measured->status == STATUS_OK)
        *lost = (HistoryPoint){0};
    else if (!lost->measured && builder->latest[index].result != point.result)
        *lost = point;
}

static void add_point(Builder *builder, HistoryPoint point) {
    note_loss(builder, point);
    uint64_t setup = setup_of(builder->history.results[point.result], point.measured);
    size_t index = SIZE_MAX;
    bool is_new = true;
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        if (!metric_set_has(builder->metrics, id) || !(point.measured->metrics[id].value > 0))
            continue;
        index = index == SIZE_MAX ? case_index(builder, point) : index;
        Track **tracks = &builder->history.cases[index].tracks;
        uint64_t key = setup + id;
        if (hmgeti(builder->track_by_setup, key) >= 0) {
            is_new = false;
        } else {
            hmput(builder->track_by_setup, key, arrlenu(*tracks));
            arrput(*tracks, ((Track){.metric = id}));
            builder->track_count++;
        }
        Track *track = &(*tracks)[hmget(builder->track_by_setup, key)];
        if (!track->points || !is_repeat(&builder->history, arrlast(track->points), point, id))
            arrput(track->points, point);
    }
    if (index == SIZE_MAX)
        return;
    if (is_new && builder->latest[index].result != point.result)
        mark_change(&builder->history, builder->latest[index], point);
    builder->latest[index] = point;
}

static void note_ratio(CaseHistory *history, MetricId id, double ratio) {
    // A step in CPU submit shows about as large in the frame, and is the nearer cause.
    history->worst_metric = ratio > history->worst * 1.02 ? id : history->worst_metric;
    history->worst = fmax(history->worst, ratio);
}

static void find_trends(CaseHistory *history, size_t track_count) {
    history->worst_metric = history->tracks->metric;
    for (Track *track = history->tracks; track < history->tracks + arrlenu(history->tracks); track++) {
        size_t count = arrlenu(track->points);
        double *times = memory_alloc(count, sizeof *times);
        for (size_t i = 0; i < count; i++) {
            double value = track->points[i].measured->metrics[track->metric].value;
            times[i] = metric_table[track->metric].higher_is_better ? 1 / value : value;
        }
        track->trend = track->metric == METRIC_INSTRUCTIONS ? change_points_find_exact(times, count)
                                                            : change_points_find(times, count, track_count);
        free(times);
        for (size_t i = 0; i < arrlenu(track->trend.steps); i++)
            note_ratio(history, track->metric, track->trend.steps[i].ratio);
        if (track->trend.creep != 1)
            note_ratio(history, track->metric, track->trend.creep);
    }
}

static int worst_first(const void *left, const void *right) {
    const CaseHistory *one = left, *other = right;
    return one->worst != other->worst ? (one->worst < other->worst) - (one->worst > other->worst)
                                      : strcmp(one->name, other->name);
}

History history_make(const Result *results, size_t count, MetricSet metrics) {
    Builder builder = {.history.by_label = true, .metrics = metrics ? metrics : USUAL_METRICS};
    History *history = &builder.history;
    for (const Result *result = results; result < results + count; result++)
        if (result->side != RESULT_BASE_SIDE) {
            arrput(history->results, result);
            history->by_label &= isfinite(order_of(result));
            history->has_stray_order |= label_list_find(result->labels, ORDER_LABEL) != NULL;
        }
    history->has_stray_order &= !history->by_label;
    if (history->results)
        qsort(history->results, arrlenu(history->results), sizeof(const Result *),
              history->by_label ? by_label : by_date);
    for (size_t i = 0; i < arrlenu(history->results); i++)
        for (size_t at = 0; at < arrlenu(history->results[i]->cases); at++)
            add_point(&builder, (HistoryPoint){i, &history->results[i]->cases[at]});
    for (size_t i = 0; i < arrlenu(history->cases); i++)
        find_trends(&history->cases[i], builder.track_count);
    if (history->cases)
        qsort(history->cases, arrlenu(history->cases), sizeof *history->cases, worst_first);
    shfree(builder.case_by_name);
    hmfree(builder.track_by_setup);
    arrfree(builder.latest);
    return *history;
}

void history_finish(History *history) {
    for (size_t i = 0; i < arrlenu(history->cases); i++) {
        Track *tracks = history->cases[i].tracks;
        for (size_t track = 0; track < arrlenu(tracks); track++) {
            arrfree(tracks[track].points);
            arrfree(tracks[track].trend.steps);
        }
        arrfree(tracks);
    }
    for (size_t i = 0; i < arrlenu(history->changes); i++)
        texts_free(history->changes[i].differences);
    arrfree(history->cases);
    arrfree(history->changes);
    arrfree(history->results);
}
