#include "report/diagnosis_report.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "report/number.h"
#include "report/real_frame.h"

#include <math.h>

static const MetricId TIMES[] = {METRIC_FRAME, METRIC_CPU, METRIC_GPU};
static const char *const TIME_HEADINGS[] = {"frame\nms", "CPU submit\nms", "GPU\nms"};

typedef struct {
    const Remedy *remedy;
    const CaseResult *measured;
    Gain gain;
} Trial;

static double time_of(const CaseResult *measured, MetricId id) {
    return measured->status == STATUS_OK ? measured->metrics[id].value : NAN;
}

static NumberText time_text(const CaseResult *measured, MetricId id) {
    return number_figure(time_of(measured, id));
}

static bool is_cpu_only(const DiagnosisFacts *facts) {
    return diagnosis_is_cpu_only(facts->frame);
}

static MetricId ranking_metric(const DiagnosisFacts *facts) {
    return is_cpu_only(facts) ? METRIC_CPU : METRIC_FRAME;
}

static void add_time_headings(char ***row, const DiagnosisFacts *facts) {
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        if (!is_cpu_only(facts) || TIMES[i] == METRIC_CPU)
            arrput(*row, text_copy(TIME_HEADINGS[i]));
}

// The frame was measured twice. So that it has one time, what shared its first rounds is shown in proportion
// to the second measurement. `whole` is the frame in the rounds of `measured`.
static double shown_time(const DiagnosisFacts *facts, const CaseResult *measured, const CaseResult *whole,
                         MetricId id) {
    double scale = time_of(facts->frame, id) / time_of(whole, id);
    return time_of(measured, id) * (isfinite(scale) ? scale : 1);
}

static void add_times(char ***row, const DiagnosisFacts *facts, const CaseResult *measured,
                      const CaseResult *whole) {
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        if (!is_cpu_only(facts) || TIMES[i] == METRIC_CPU)
            arrput(*row, text_copy(number_figure(shown_time(facts, measured, whole, TIMES[i])).text));
}

static void put_case(cJSON *json, const DiagnosisFacts *facts, const CaseResult *measured,
                     const CaseResult *whole) {
    json_put(json, "status", json_text(status_names[measured->status]));
    json_put(json, "reason", json_text(measured->reason));
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        json_put(json, metric_table[TIMES[i]].name,
                 json_figure(shown_time(facts, measured, whole, TIMES[i])));
}

static void add_failure_check(Report *report, const CaseResult *measured) {
    if (measured->status == STATUS_FAILED)
        report_add_check(report, measured->spec.name, STATUS_FAILED, measured->reason);
}

static void add_frame(Report *report, const DiagnosisFacts *facts) {
    const CaseResult *frame = facts->frame;
    Section *section = report_add_section(report, "The frame: %s", facts->spec->name);
    if (facts->choice)
        arrput(section->notes, text_copy(facts->choice));
    if (row_add_status(&section->lines, frame))
        return;
    section->headings = TEXTS_OF("draw calls", "state changes");
    char **row = TEXTS_OF(number_count(figure_count(frame, COUNT_DRAW_CALLS)).text,
                          number_count(figure_state_changes(frame)).text);
    if (cause_applies(CAUSE_DESCRIPTORS, facts->spec)) {
        arrput(section->headings, text_copy("sets written"));
        arrput(row, text_copy(number_count(figure_count(frame, COUNT_DESCRIPTOR_WRITES)).text));
    }
    add_time_headings(&section->headings, facts);
    add_times(&row, facts, frame, frame);
    arrput(section->headings, text_copy("budget\nms"));
    arrput(row, text_format("%g", facts->budget_ms));
    arrput(section->rows, row);
}

static void add_experiments(Report *report, const DiagnosisFacts *facts) {
    Section *section = report_add_section(report, "With less of one thing");
    section->headings = TEXTS_OF("experiment");
    add_time_headings(&section->headings, facts);
    arrput(section->headings, text_copy(is_cpu_only(facts) ? "change" : "change of\nthe frame"));
    const CaseResult *whole = facts->findings.of[EXPERIMENT_WHOLE];
    cJSON *list = json_put(report->json, "experiments", cJSON_CreateArray());
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        const CaseResult *measured = facts->findings.of[id];
        if (!experiments_is_distinct(facts->experiments, id))
            continue;
        double ratio = time_of(measured, ranking_metric(facts)) / time_of(whole, ranking_metric(facts));
        char **row = TEXTS_OF(experiment_table[id].label);
        if (!row_add_status(&row, measured)) {
            add_times(&row, facts, measured, whole);
            arrput(row, text_copy(number_change(id ? ratio : NAN).text));
        }
        arrput(section->rows, row);
        cJSON *json = json_append_object(list);
        json_put(json, "name", json_text(experiment_table[id].name));
        put_case(json, facts, measured, whole);
        if (id)
            add_failure_check(report, measured);
    }
}

static char **cause_row(const Diagnosis *diagnosis, Cause cause) {
    double cpu = diagnosis->cpu_ms[cause], gpu = diagnosis->gpu_ms[cause];
    double low = diagnosis->share_low[cause], high = diagnosis->share_high[cause];
    char **row = TEXTS_OF(cause_table[cause].label, number_figure(cpu > 0 ? cpu : NAN).text);
    if (!diagnosis->cpu_only)
        arrput(row, text_copy(number_figure(gpu > 0 ? gpu : NAN).text));
    arrput(row, text_format("%.0f%%", diagnosis->share[cause] * 100));
    arrput(row, isnan(low) ? text_copy("-") : text_format("%.0f%% to %.0f%%", low * 100, high * 100));
    return row;
}

static void add_causes(Report *report, const DiagnosisFacts *facts) {
    const Diagnosis *diagnosis = facts->diagnosis;
    Section *section = report_add_section(report, "Where the time goes");
    section->headings = diagnosis->cpu_only ? TEXTS_OF("cause", "CPU\nms", "share", "interval")
                                            : TEXTS_OF("cause", "CPU\nms", "GPU\nms", "share", "interval");
    cJSON *causes = json_put(report->json, "causes", cJSON_CreateObject());
    cJSON *rivals = json_put(report->json, "rivals", cJSON_CreateArray());
    const double *gpu = diagnosis->gpu_ms;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (cause_applies(cause, facts->spec) || diagnosis->cpu_ms[cause] > 0)
            arrput(section->rows, cause_row(diagnosis, cause));
        cJSON *json = json_put(causes, cause_table[cause].name, cJSON_CreateObject());
        json_put(json, "cpu_ms", json_figure(diagnosis->cpu_ms[cause]));
        json_put(json, "gpu_ms", json_figure(gpu[cause]));
        json_put(json, "share", json_figure(diagnosis->share[cause]));
        json_put(json, "low", json_figure(diagnosis->share_low[cause]));
        json_put(json, "high", json_figure(diagnosis->share_high[cause]));
        if (diagnosis->rival[cause])
            cJSON_AddItemToArray(rivals, json_text(cause_table[cause].name));
    }
    double vertex = gpu[CAUSE_VERTICES], pixel = gpu[CAUSE_FILL] + gpu[CAUSE_BANDWIDTH];
    double rest = gpu[CAUSE_STATE] + gpu[CAUSE_DRAWS] + gpu[CAUSE_TRANSFERS];
    cJSON *split = json_put(report->json, "gpu_split", cJSON_CreateObject());
    json_put(split, "vertex_ms", json_figure(vertex));
    json_put(split, "pixel_ms", json_figure(pixel));
    json_put(split, "rest_ms", json_figure(rest));
    if (diagnosis->cpu_only)
        return;
    arrput(section->notes, isnan(vertex)
                               ? text_copy("The device gives no GPU time, so the waits for it stand in.")
                               : text_format("GPU time: %s ms vertex work, %s ms pixel work, %s ms the rest.",
                                             number_figure(vertex).text, number_figure(pixel).text,
                                             number_figure(rest).text));
    arrput(section->notes,
           diagnosis->in_turn
               ? text_copy("With one frame in flight, CPU and GPU take turns: the shares are of their sum.")
               : text_format("CPU and GPU work side by side: the shares are of the slower, the %s.",
                             diagnosis->gpu_bound ? "GPU" : "CPU"));
}

// A growable array, the best first.
static Trial *rank_remedies(const DiagnosisFacts *facts) {
    Trial *trials = NULL;
    for (size_t i = 1; i < arrlenu(facts->remedies); i++) {
        const CaseResult *measured = &facts->remedied[i];
        Trial trial = {&facts->remedies[i], measured, gain_of(measured, facts->frame, ranking_metric(facts))};
        size_t place = arrlenu(trials);
        arrput(trials, trial);
        for (; place && gain_outranks(trial.gain, trials[place - 1].gain); place--)
            trials[place] = trials[place - 1];
        trials[place] = trial;
    }
    return trials;
}

static Phrase remedy_name(const Remedy *remedy) {
    Phrase name = {""};
    phrase_add(&name, "", remedy->label);
    if (*remedy->also)
        phrase_add(&name, " with ", remedy->also);
    return name;
}

static void put_trial(cJSON *json, const DiagnosisFacts *facts, const Trial *trial) {
    json_put(json, "name", json_text(trial->remedy->label));
    json_put(json, "also", json_text(*trial->remedy->also ? trial->remedy->also : NULL));
    json_put(json, "flags", json_text(trial->remedy->flags));
    json_put(json, "alters_picture", cJSON_CreateBool(trial->remedy->alters_picture));
    put_case(json, facts, trial->measured, facts->frame);
    json_put(json, "hurts", cJSON_CreateBool(trial->gain.hurts));
    json_put(json, "gain", json_figure(trial->gain.value));
    json_put(json, "low", json_figure(trial->gain.low));
    json_put(json, "high", json_figure(trial->gain.high));
}

static char **trial_row(const DiagnosisFacts *facts, const Trial *trial) {
    char **row = NULL;
    arrput(row,
           text_format("%s%s", remedy_name(trial->remedy).text, trial->remedy->alters_picture ? " *" : ""));
    if (row_add_status(&row, trial->measured))
        return row;
    Gain gain = trial->gain;
    arrput(row, text_copy(number_change(1 + gain.value).text));
    arrput(row, isnan(gain.low) ? text_copy("-")
                                : text_format("%s to %s", number_change(1 + gain.low).text,
                                              number_change(1 + gain.high).text));
    add_times(&row, facts, trial->measured, facts->frame);
    arrput(row, text_copy(trial->remedy->flags));
    return row;
}

static Finding heading_of(Gain gain) {
    return gain.is_advice ? FINDING_HELPS : gain.hurts ? FINDING_HURTS : FINDING_SAME;
}

// Those that belong under one heading. They are appended to `list` too.
static void add_trials(Report *report, const DiagnosisFacts *facts, const Trial *trials, Finding heading,
                       cJSON *list) {
    static const char *const titles[] = {[FINDING_HELPS] = "What helps",
                                         [FINDING_SAME] = "No gain beyond the noise",
                                         [FINDING_HURTS] = "What hurts"};
    char ***rows = NULL;
    bool alters_picture = false, lacks_rounds = false;
    for (const Trial *trial = trials; trial < trials + arrlenu(trials); trial++) {
        if (heading_of(trial->gain) != heading)
            continue;
        arrput(rows, trial_row(facts, trial));
        put_trial(json_append_object(list), facts, trial);
        add_failure_check(report, trial->measured);
        alters_picture |= trial->remedy->alters_picture;
        lacks_rounds |= trial->measured->status == STATUS_OK &&
                        figure_finding(trial->measured, trial->measured, METRIC_CPU) == FINDING_UNKNOWN;
    }
    if (!rows)
        return;
    Section *section = report_add_section(
        report, "%s", heading == FINDING_SAME && lacks_rounds ? "Too few rounds to tell" : titles[heading]);
    section->headings =
        TEXTS_OF("remedy", is_cpu_only(facts) ? "CPU submit\nsaved" : "frame time\nsaved", "interval");
    add_time_headings(&section->headings, facts);
    arrput(section->headings, text_copy("flags"));
    section->rows = rows;
    if (alters_picture)
        arrput(section->notes, text_copy("* alters the picture."));
}

static char *unclear_limit_line(const Diagnosis *diagnosis, const char *subject) {
    const char *labels[CAUSE_COUNT + 1] = {cause_table[diagnosis->limit].label};
    size_t count = 1;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (diagnosis->rival[cause])
            labels[count++] = cause_table[cause].label;
    if (count == 1)
        return text_format(
            "%s may be %s, with %.0f%% of the time, but so few rounds cannot tell that from noise.", subject,
            labels[0], diagnosis->share[diagnosis->limit] * 100);
    return text_format("%s is not clear: it may be %s, which these measurements cannot tell apart. A quieter "
                       "machine or more --rounds may settle it.",
                       subject, word_list(labels).text);
}

static char *limit_line(const DiagnosisFacts *facts) {
    const Diagnosis *diagnosis = facts->diagnosis;
    const char *subject = is_cpu_only(facts) ? "The largest part of that" : "The limit";
    if (!diagnosis->limit_is_clear)
        return unclear_limit_line(diagnosis, subject);
    bool close = diagnosis->runner_up != CAUSE_COUNT;
    return text_format("%s is %s, with %.0f%% of the time%s%s.", subject, cause_table[diagnosis->limit].label,
                       diagnosis->share[diagnosis->limit] * 100, close ? ", closely followed by " : "",
                       close ? cause_table[diagnosis->runner_up].label : "");
}

// What the budget is held against. A list's own frame time is that of stand-ins.
static double budgeted_ms(const DiagnosisFacts *facts) {
    if (!is_cpu_only(facts) || facts->frame->status != STATUS_OK)
        return time_of(facts->frame, METRIC_FRAME);
    return facts->real_frame_ms > 0 ? facts->real_frame_ms : real_frame_vulkan_ms(facts);
}

static char *budget_line(const DiagnosisFacts *facts, bool within) {
    NumberText time = time_text(facts->frame, METRIC_FRAME);
    if (is_cpu_only(facts))
        return text_format("%s %s the budget of %g ms.",
                           facts->real_frame_ms > 0 ? "Your frame is" : "The Vulkan calls alone are",
                           within ? "within" : "over", facts->budget_ms);
    if (within)
        return text_format("The frame takes %s ms, within the budget of %g ms: leave it alone.", time.text,
                           facts->budget_ms);
    Cause limit = facts->diagnosis->limit;
    Phrase advice = remedies_advice(facts->spec, limit);
    if (!*advice.text)
        return text_format("The frame takes %s ms, over the budget of %g ms.", time.text, facts->budget_ms);
    return text_format("The frame takes %s ms, over the budget of %g ms. %s limit is %s, %s.", time.text,
                       facts->budget_ms, facts->diagnosis->limit_is_clear ? "As the" : "If the",
                       cause_table[limit].label, advice.text);
}

static char *remedy_line(const DiagnosisFacts *facts, const Trial *best, bool within) {
    MetricId id = ranking_metric(facts);
    if (figure_finding(facts->frame, facts->frame, id) == FINDING_UNKNOWN)
        return text_copy("So few rounds cannot tell a gain from noise; give --rounds=3 or more.");
    if (!best || !best->gain.is_advice)
        return text_copy("No other way of drawing gained more than the noise.");
    const char *outcome = "";
    if (id == METRIC_FRAME && !within)
        outcome =
            time_of(best->measured, id) <= facts->budget_ms ? ", which fits" : ", still over the budget";
    return text_format(
        "%s best remedy is %s (%s)%s: %s falls to %s ms%s.",
        id == METRIC_FRAME && within ? "Should you need room, the" : "The", remedy_name(best->remedy).text,
        best->remedy->flags, best->remedy->alters_picture ? ", which alters the picture" : "",
        id == METRIC_CPU ? "CPU submit" : "the frame", time_text(best->measured, id).text, outcome);
}

static double most_cpu_saved_ms(const DiagnosisFacts *facts, const Trial *trials) {
    double most = figure_finding(facts->frame, facts->frame, METRIC_CPU) == FINDING_UNKNOWN ? NAN : 0;
    for (size_t i = 0; i < arrlenu(trials); i++) {
        Gain gain = gain_of(trials[i].measured, facts->frame, METRIC_CPU);
        most = gain.is_advice ? fmax(most, gain.value) : most;
    }
    return most * time_of(facts->frame, METRIC_CPU);
}

static char *descriptors_line(const DiagnosisFacts *facts) {
    double ms = facts->diagnosis->cpu_ms[CAUSE_DESCRIPTORS];
    NumberText sets = number_count(figure_count(facts->frame, COUNT_DESCRIPTOR_WRITES));
    return ms > 0 ? text_format("Each frame writes %s descriptor sets, which takes %s ms.", sets.text,
                                number_figure(ms).text)
                  : text_format("Each frame writes %s descriptor sets, at a cost that is within the noise.",
                                sets.text);
}

static void add_verdict(Report *report, const DiagnosisFacts *facts, const Trial *trials, bool within) {
    char ***lines = &report_add_section(report, "Diagnosis")->lines, *limit = limit_line(facts),
         *budget = budget_line(facts, within);
    arrput(report->checks,
           ((Check){text_format("%s is within the budget", facts->spec->name),
                    within ? STATUS_OK : STATUS_FAILED, text_format("%s %s", limit, budget)}));
    if (is_cpu_only(facts))
        arrput(*lines, real_frame_cost_line(facts));
    arrput(*lines, limit);
    if (figure_count(facts->frame, COUNT_DESCRIPTOR_WRITES) > 1)
        arrput(*lines, descriptors_line(facts));
    arrput(*lines, budget);
    arrput(*lines, remedy_line(facts, trials, within));
    real_frame_add_shares(report, lines, facts, most_cpu_saved_ms(facts, trials));
    if (facts->spec->list)
        arrput(*lines, text_copy("Only the conclusions about the CPU carry over from a list of draws, so "
                                 "none about the GPU is drawn."));
}

static void add_no_verdict(Report *report, const DiagnosisFacts *facts) {
    const CaseResult *frame = facts->frame;
    const char *reason =
        frame->status != STATUS_OK ? frame->reason : "an experiment that it needs has no figures";
    Section *section = report_add_section(report, "Diagnosis");
    arrput(section->lines, text_format("None could be made: %s", reason));
    report_add_check(report, facts->spec->name, frame->status ? frame->status : STATUS_FAILED, reason);
}

void diagnosis_report(Report *report, const DiagnosisFacts *facts) {
    const Diagnosis *diagnosis = facts->diagnosis;
    cJSON *json = report->json;
    double frame_ms = budgeted_ms(facts);
    bool within = frame_ms <= facts->budget_ms;
    json_put(json, "limit", json_text(diagnosis ? cause_table[diagnosis->limit].name : NULL));
    json_put(json, "cpu_limit", json_text(diagnosis ? cause_table[diagnosis->cpu_limit].name : NULL));
    json_put(json, "limit_is_clear", cJSON_CreateBool(diagnosis && diagnosis->limit_is_clear));
    json_put(json, "cpu_limit_is_clear", cJSON_CreateBool(diagnosis && diagnosis->cpu_limit_is_clear));
    json_put(json, "matched_cases", cJSON_CreateNumber((double)facts->matched_cases));
    json_put(json, "within_budget", isnan(frame_ms) ? cJSON_CreateNull() : cJSON_CreateBool(within));
    json_put(json, "listed", cJSON_CreateBool(facts->spec->list != NULL));
    json_put(json, "ranked_by", json_text(metric_table[ranking_metric(facts)].name));
    add_frame(report, facts);
    add_experiments(report, facts);
    if (diagnosis) {
        Trial *trials = rank_remedies(facts);
        add_causes(report, facts);
        real_frame_add_other_calls(report, facts);
        add_trials(report, facts, trials, FINDING_HELPS, json_put(json, "remedies", cJSON_CreateArray()));
        cJSON *not_advised = json_put(json, "not_advised", cJSON_CreateArray());
        add_trials(report, facts, trials, FINDING_SAME, not_advised);
        add_trials(report, facts, trials, FINDING_HURTS, not_advised);
        add_verdict(report, facts, trials, within);
        arrfree(trials);
    } else {
        add_no_verdict(report, facts);
    }
    json_put(json, "diagnosis", json_texts(arrlast(report->sections).lines));
}
