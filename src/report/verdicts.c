#include "report/verdicts.h"

#include "analysis/figures.h"
#include "analysis/function_growth.h"
#include "analysis/interim_plan.h"
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "options/value.h"
#include "report/number.h"
#include "report/output.h"

#include <math.h>

static char *ratio_text(double ratio) {
    return isnan(ratio) ? text_copy("-") : text_format(ratio < 10 ? "%.3f" : "%.1f", ratio);
}

// With several devices, a case's name alone would not tell its rows or its tests apart.
static char *pair_name(const CasePair *pair, bool with_device) {
    const CaseResult *measured = pair->base ? pair->base : pair->new;
    if (with_device && measured->device.type == DEVICE_STUB)
        return text_format("%s on %s", measured->spec.name, measured->device.name);
    return with_device ? text_format("%s on device %u%s", measured->spec.name, measured->device.index,
                                     pair->base ? "" : " (new)")
                       : text_copy(measured->spec.name);
}

static bool has_several_devices(const Comparison *comparison) {
    for (const Result *side = comparison->sides; side < comparison->sides + SIDE_COUNT; side++)
        for (size_t i = 1; i < arrlenu(side->cases); i++)
            if (!device_same(&side->cases[0].device, &side->cases[i].device))
                return true;
    return false;
}

// Takes the two figures. The check's message gets the row as a sentence.
static void add_row(Section *section, Stream *message, const char *name, const char *what, char *base,
                    char *new, const MetricVerdict *verdict) {
    char **row = TEXTS_OF(name, verdict->verdict ? verdict_name(verdict->verdict) : "not measured", what);
    arrput(row, base);
    arrput(row, new);
    arrput(row, ratio_text(verdict->ratio));
    arrput(row, ratio_text(verdict->low));
    arrput(row, ratio_text(verdict->high));
    arrput(section->rows, row);
    stream_printf(message, "%s%s: %s, %s to %s", message->size ? "; " : "", what, row[1], base, new);
    if (!isnan(verdict->low))
        stream_printf(message, ", ratio %s (%s to %s)", row[5], row[6], row[7]);
}

static char *count_text(double count) {
    return isnan(count) ? text_copy("-") : text_format("%.0f", count);
}

static char *figure_text(const CaseResult *measured, MetricId id) {
    return text_copy(
        (id == METRIC_INSTRUCTIONS ? number_whole : number_figure)(measured->metrics[id].value).text);
}

// One change to a driver often adds the same to many calls, and those share a line.
static void note_growth(Section *section, const char *name, const char *functions) {
    char *start = text_format("More instructions in %s: ", functions), **note = section->notes;
    while (note < section->notes + arrlenu(section->notes) && !text_starts_with(*note, start))
        note++;
    if (note == section->notes + arrlenu(section->notes)) {
        arrput(section->notes, text_format("%s%s", start, name));
    } else {
        char *longer = text_format("%s, %s", *note, name);
        free(*note);
        *note = longer;
    }
    free(start);
}

static void add_growth(Section *section, Stream *message, const char *name, const CasePair *pair) {
    FunctionCount *grown = function_growth(pair->base, pair->new);
    Stream text;
    stream_open(&text);
    for (size_t i = 0; i < arrlenu(grown); i++)
        stream_printf(&text, "%s%s (+%s)", i ? ", " : "", grown[i].name,
                      number_whole(grown[i].instructions).text);
    if (*stream_close(&text)) {
        note_growth(section, name, text.text);
        stream_printf(message, "; grew in %s", text.text);
    }
    free(text.text);
    arrfree(grown);
}

static void add_compared(Section *section, Stream *message, const char *name, const CasePair *pair) {
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        if (!metric_set_has(pair->judged, id))
            continue;
        MetricVerdict shown = verdict_as_shown(pair->metrics[id], id);
        add_row(section, message, name, metric_table[id].name, figure_text(pair->base, id),
                figure_text(pair->new, id), &shown);
    }
    if (pair->metrics[METRIC_INSTRUCTIONS].verdict == VERDICT_REGRESSION)
        add_growth(section, message, name, pair);
    for (CountId id = 0; id < COUNT_KINDS; id++) {
        double base = figure_count(pair->base, id), new = figure_count(pair->new, id);
        MetricVerdict exact = {pair->counts[id], .ratio = base > 0 ? new / base : NAN, .low = NAN,
                               .high = NAN};
        if (exact.verdict > VERDICT_SAME)
            add_row(section, message, name, count_table[id].name, count_text(base), count_text(new), &exact);
    }
}

static const char *case_verdict_name(Verdict verdict) {
    return verdict ? verdict_name(verdict) : "not compared";
}

static void add_pair(Report *report, Section *section, const Comparison *comparison, const CasePair *pair,
                     bool with_device) {
    Verdict verdict = pair_verdict(pair);
    Check check = {.name = pair_name(pair, with_device)};
    if (pair->outcome == OUTCOME_COMPARED) {
        Stream message;
        add_compared(section, stream_open(&message), check.name, pair);
        check.message = stream_close(&message);
    } else {
        char **row = TEXTS_OF(check.name, case_verdict_name(verdict), pair->reason);
        arrput(section->rows, row);
        check.message = text_copy(pair->reason);
    }
    check.status = pair_exit_code(comparison, pair) != EXIT_DONE                ? STATUS_FAILED
                   : verdict == VERDICT_NONE || verdict == VERDICT_INCONCLUSIVE ? STATUS_SKIPPED
                                                                                : STATUS_OK;
    arrput(report->checks, check);
}

// What the notes say of all cases together.
typedef struct {
    size_t outcomes[OUTCOME_KINDS], verdicts[VERDICT_REGRESSION + 1];
    MetricSet judged;
    size_t one_sided, without_interval, noisy;
    size_t fewest_rounds, most_rounds;
    bool has_few_rounds[ENOUGH_ROUNDS];
    uint32_t rounds_to_settle;
    double highest_open_ratio;
} Summary;

static void summarise_metric(Summary *summary, const MetricVerdict *verdict) {
    if (verdict->verdict != VERDICT_INCONCLUSIVE)
        return;
    summary->one_sided += verdict->reason != NULL;
    summary->without_interval += !verdict->reason && isnan(verdict->high);
    summary->noisy += verdict->high > 0;
    summary->rounds_to_settle = MAX(summary->rounds_to_settle, verdict->rounds_to_settle);
    summary->highest_open_ratio = fmax(summary->highest_open_ratio, verdict->high);
}

static Summary summarise(const Comparison *comparison) {
    Summary summary = {.fewest_rounds = SIZE_MAX};
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++) {
        const CasePair *pair = &comparison->pairs[i];
        summary.outcomes[pair->outcome]++;
        summary.verdicts[pair_verdict(pair)]++;
        if (pair->outcome != OUTCOME_COMPARED)
            continue;
        summary.judged |= pair->judged;
        summary.fewest_rounds = MIN(summary.fewest_rounds, pair->rounds);
        if (!comparison->paired && !comparison_is_of_counts(comparison) &&
            verdict_extra_margin(pair->rounds) > 0)
            summary.has_few_rounds[pair->rounds] = true;
        summary.most_rounds = MAX(summary.most_rounds, pair->rounds);
        for (size_t metric = 0; metric < METRIC_COUNT; metric++)
            summarise_metric(&summary, &pair->metrics[metric]);
    }
    return summary;
}

static char *method_note(const Comparison *comparison, const Summary *summary) {
    if (comparison_is_of_counts(comparison))
        return text_format("Ratios are of instructions, new over base. A change counts from %g%%.",
                           comparison->threshold * 100);
    if (!comparison->paired)
        return text_format("Ratios are new over base. A time counts as changed if the two runs' intervals "
                           "lie more than %g%% apart "
                           "(--threshold plus --drift); counts are exact.",
                           (comparison->threshold + comparison->drift) * 100);
    Stream text;
    stream_printf(
        stream_open(&text),
        "Each round sets the new side's figure over the base's, and the ratio is the middle one of %zu",
        summary->fewest_rounds);
    if (summary->most_rounds > summary->fewest_rounds)
        stream_printf(&text, " to %zu", summary->most_rounds);
    stream_printf(&text,
                  " round%s. The columns base and new are each side's own middle, so their quotient can "
                  "differ from it. The true ratio lies between low and high. A change counts from %g%%; the "
                  "chance of any false alarm is at most %g%%.",
                  summary->most_rounds == 1 ? "" : "s", comparison->threshold * 100,
                  FALSE_ALARM_CHANCE * 100);
    return stream_close(&text);
}

static char *few_rounds_note(const Comparison *comparison, size_t rounds) {
    return text_format(
        "Warning: the interval of %zu rounds holds the true time with a chance of only %g%%, so "
        "there a change needs %g%% between the intervals. Make both results with --rounds=%d or more.",
        rounds, (1 - ldexp(2, -(int)rounds)) * 100,
        (comparison->threshold + comparison->drift + verdict_extra_margin(rounds)) * 100, ENOUGH_ROUNDS);
}

static char *noise_note(const Comparison *comparison, const Summary *summary) {
    Stream text;
    stream_printf(stream_open(&text), "Inconclusive: the noise hides the answer for %zu of the times",
                  summary->noisy);
    if (summary->highest_open_ratio > 1)
        stream_printf(&text, ", which may be up to %.0f%% slower",
                      ceil((summary->highest_open_ratio - 1) * 100));
    if (!comparison->paired)
        stream_put(&text,
                   ". Make both results with more --rounds, or let dcbench ab measure the two in turns.");
    else if (summary->rounds_to_settle <= option_find(setting_table, setting_count, "rounds")->max)
        stream_printf(&text, ". About --rounds=%u would settle that, or a quieter machine.",
                      summary->rounds_to_settle);
    else
        stream_put(&text,
                   ". Only a quieter machine, more --frames or a larger --threshold would settle that.");
    return stream_close(&text);
}

// Why a comparison that is not complete cannot pass.
static char *describe_incompleteness(const Comparison *comparison) {
    for (int which = 0; which < SIDE_COUNT; which++)
        if (comparison->sides[which].missing_shards)
            return text_format(
                "The %s side lacks shards %s, and part of a run cannot pass. Merge all shards with dcbench "
                "report, or judge a single one with --shard.",
                which == SIDE_BASE ? "base" : "new", comparison->sides[which].missing_shards);
    return text_copy("A run that was interrupted cannot pass.");
}

static void add_notes(char ***notes, const Comparison *comparison, const Summary *summary) {
    bool complete = comparison_is_complete(comparison);
    for (size_t i = 0; i < arrlenu(comparison->doubts); i++)
        arrput(*notes, text_format("Warning: %s", comparison->doubts[i]));
    arrput(*notes, summary->outcomes[OUTCOME_COMPARED] ? method_note(comparison, summary)
                                                       : text_copy("No times were compared."));
    if (metric_set_has(summary->judged, METRIC_FPS_LOW))
        arrput(*notes,
               text_format(
                   "fps_low is a rate, so lower is worse. It counts once the slowest frames take at least "
                   "%g%% and %g ms longer.",
                   SMALLEST_STUTTER_SHARE * 100, SMALLEST_STUTTER_MS));
    for (size_t rounds = 0; rounds < ENOUGH_ROUNDS; rounds++)
        if (summary->has_few_rounds[rounds])
            arrput(*notes, few_rounds_note(comparison, rounds));
    if (summary->noisy)
        arrput(*notes, noise_note(comparison, summary));
    if (summary->without_interval && complete)
        arrput(*notes, comparison->paired
                           ? text_format("Inconclusive: so few rounds can prove nothing, however large the "
                                         "change. Give --rounds=%u or more, or leave --rounds out.",
                                         comparison->fewest_rounds)
                           : text_copy("Inconclusive: a run of one round has no interval. Make both results "
                                       "with --rounds=5 or more."));
    if (summary->one_sided)
        arrput(*notes,
               text_copy("Inconclusive: a time that only one side could measure cannot be compared."));
    if (comparison->paired && summary->outcomes[OUTCOME_LOST] &&
        device_same(&comparison->sides[SIDE_NEW].cases->device, &UNOPENED_DEVICE))
        arrput(*notes, text_copy("The new side found no device. Check its variables and its driver: dcbench "
                                 "devices, run with them, shows what they find."));
    else if (summary->outcomes[OUTCOME_LOST] || summary->outcomes[OUTCOME_UNLIKE])
        arrput(*notes,
               text_format(
                   "A case that the base measured cannot pass without being compared. If that is meant, %s.",
                   comparison->paired ? "leave it out with --filter" : "store a new baseline"));
    if (!complete)
        arrput(*notes, describe_incompleteness(comparison));
}

static char *verdict_line(const Comparison *comparison, const Summary *summary) {
    Verdict overall = comparison_verdict(comparison);
    Stream text;
    stream_printf(stream_open(&text), "Verdict: %s", verdict_name(overall));
    const char *joint = ". Cases: ";
    for (int verdict = VERDICT_REGRESSION; verdict >= 0; verdict--) {
        if (!summary->verdicts[verdict])
            continue;
        stream_printf(&text, "%s%zu %s", joint, summary->verdicts[verdict],
                      case_verdict_name((Verdict)verdict));
        joint = ", ";
    }
    if (comparison->strict && overall != VERDICT_REGRESSION &&
        comparison_exit_code(comparison) == EXIT_REGRESSION)
        stream_put(&text, ". With --strict, whatever is inconclusive fails");
    stream_put_char(&text, '.');
    return stream_close(&text);
}

ExitCode verdicts_write(const Comparison *comparison, const Settings *settings, Error *error) {
    Report report = {.results = comparison->sides, .result_count = SIDE_COUNT};
    Section *section = report_add_section(&report, "What differs between the base (A) and the new side (B)");
    for (size_t i = 0; i < arrlenu(comparison->differences); i++)
        arrput(section->lines, text_copy(comparison->differences[i]));
    if (!arrlenu(section->lines))
        arrput(section->lines, text_copy("Nothing in device, driver, layers or workload."));

    section = report_add_section(&report, "New against base");
    section->headings = TEXTS_OF("case", "verdict", "metric", "base", "new", "ratio", "low", "high");
    section->has_reasons = true;
    bool with_device = has_several_devices(comparison);
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++)
        add_pair(&report, section, comparison, &comparison->pairs[i], with_device);
    if (!comparison_is_complete(comparison)) {
        char *why = describe_incompleteness(comparison);
        report_add_check(&report, "both runs are complete", STATUS_FAILED, why);
        // CSV has only the table.
        char **row = TEXTS_OF("(the run)", verdict_name(VERDICT_INCONCLUSIVE), "incomplete");
        arrput(section->rows, row);
        free(why);
    }
    if (comparison_lacks_its_metrics(comparison)) {
        const char *why = "No case has any of the metrics that --metrics names, so the gate cannot pass.";
        report_add_check(&report, "the metrics were measured", STATUS_FAILED, why);
        arrput(section->notes, text_copy(why));
    }
    Summary summary = summarise(comparison);
    add_notes(&section->notes, comparison, &summary);
    if (output_wants_json(settings))
        report.json = verdicts_json(comparison, section->notes);
    report.verdict = comparison_verdict(comparison);
    report.verdict_line = verdict_line(comparison, &summary);

    bool written = output_write(settings, &report, error);
    report_finish(&report);
    return written ? comparison_exit_code(comparison) : EXIT_CASE_FAILED;
}
