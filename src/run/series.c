#include "run/series.h"

#include "base/containers.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

// Turns share the cost of starting a worker with the other cases, so a long list gets fewer.
enum { TURNS_IN_A_ROUND = 24, FEWEST_TURNS = 3, MOST_TURNS_ALONE = 6, MOST_TURNS_PAIRED = 8 };
// A run with --duration reports its first and its last tenth.
enum { TURNS_OF_A_DURATION = 10 };
_Static_assert((int)TURNS_OF_A_DURATION <= (int)MOST_TURNS, "a sample holds every turn");
enum { FEWEST_FRAMES_A_TURN = 4 };

typedef struct {
    Series *const *sides;
    size_t side_count;
    uint32_t *order; // Of the cases.
    uint32_t count, turns, first_core_step;
} Round;

static CaseResult *series_case(const Series *series, size_t index) {
    return &series->result->cases[series->first + index];
}

static void fail_all(Series *series, const char *reason) {
    for (size_t i = 0; i < series->count; i++)
        case_result_end(series_case(series, i), STATUS_FAILED, reason);
}

static void add_cases(Series *series, const DeviceInfo *device) {
    series->first = arrlenu(series->result->cases);
    series->started = true;
    uint64_t run = random_mix(clock_now_ns());
    for (size_t i = 0; i < series->count; i++) {
        size_t index = result_add_case(series->result, &series->cases[i], device);
        series->result->cases[index].run = run;
    }
}

// A feature that alters the driver would change the figures of the other cases, so it gets a worker of its
// own.
static FeatureSet features_of(const Series *series, size_t index) {
    return series->shared_features | meter_features(&series->cases[index], series->link.settings->view);
}

void series_fail(Series *series, const char *reason) {
    add_cases(series, &UNOPENED_DEVICE);
    if (!interrupt_requested())
        fail_all(series, reason);
}

ExitCode series_start(Series *series, Error *error) {
    Link *link = &series->link;
    Error cause = {0};
    series->shared_features = meter_shared_features(series->cases, series->count, link->settings->view);
    ExitCode code = link_open(link, series->device, features_of(series, 0), &cause);
    if (code == EXIT_CASE_FAILED) {
        series_fail(series, cause.text);
        return EXIT_DONE;
    }
    if (code != EXIT_DONE) {
        *error = cause;
        return code;
    }
    if (*link->device.passed_over)
        error_print("%s", link->device.passed_over);
    if (link->settings->require_hardware && !device_is_hardware(&link->device)) {
        link_close(link, &cause);
        error_format(error, "--require-hardware: %s is a %s device%s", link->device.name,
                     device_type_names[link->device.type],
                     *link->device.passed_over ? "" : "; is the GPU's driver installed?");
        return EXIT_NOTHING_RAN;
    }
    add_cases(series, &link->device);
    return EXIT_DONE;
}

// After a GPU has dropped out, "the best device" is another one, whose rounds must not join the first's.
static bool reopen(Series *series, size_t index, Error *error) {
    const DeviceInfo *expected = &series_case(series, index)->device;
    Link *link = &series->link;
    if (link_open(link, series->device, features_of(series, index), error) != EXIT_DONE)
        return false;
    if (device_same(&link->device, expected))
        return true;
    link_close(link, error);
    return error_set(error, "the device changed during the run, to %s (%s)", link->device.name,
                     link->device.driver);
}

static uint32_t count_turns(const Settings *settings, size_t side_count, uint32_t cases) {
    if (settings->instructions)
        return 1;
    if (settings->duration > 0)
        return TURNS_OF_A_DURATION;
    uint32_t most = side_count > 1 ? MOST_TURNS_PAIRED : MOST_TURNS_ALONE;
    uint32_t turns = MIN(MAX(TURNS_IN_A_ROUND / MAX(cases, 1), FEWEST_TURNS), most);
    return settings->frames ? MIN(turns, MAX(settings->frames / FEWEST_FRAMES_A_TURN, 1)) : turns;
}

// The first round looks for stutter. If any side has it, every round measures it.
static bool seeks_hitches(const Round *round, uint32_t index) {
    bool seeks = false;
    for (size_t i = 0; i < round->side_count; i++) {
        const CaseResult *measured = series_case(round->sides[i], index);
        seeks |= !case_result_rounds(measured) || case_result_stutters(measured);
    }
    return seeks && !round->sides[0]->is_brief;
}

static MeterPlan plan_for(const Series *series, const Round *round, uint32_t index) {
    const Settings *settings = series->link.settings;
    bool first_round = !case_result_rounds(series_case(series, index));
    return (MeterPlan){
        .frames = settings->frames,
        .warmup = settings->warmup,
        .turns = round->turns,
        .first_core_step = round->first_core_step,
        .duration_s = settings->duration,
        .fps_cap = settings->fps_cap,
        .earlier_frame_ms = first_round ? 0 : series_case(series, index)->metrics[METRIC_FRAME].value,
        .force = settings->force,
        .seeks_hitches = seeks_hitches(round, index),
        .verify = first_round && settings->verify,
        .screenshot = first_round && settings->screenshot,
        .thumbnail = first_round && series->thumbnails,
        .trace = first_round && settings->trace,
        .view = settings->view,
    };
}

// Nothing tells which of a worker's cases spoiled its teardown.
static void close_worker(Series *series, const Round *round, size_t end) {
    Error cause = {0};
    if (link_close(&series->link, &cause) || interrupt_requested())
        return;
    error_format_prefix(&cause, "while closing the device");
    for (size_t place = series->first_of_worker; place < end; place++)
        case_result_end(series_case(series, round->order[place]), STATUS_FAILED, cause.text);
}

static void begin_case(Series *series, const Round *round, size_t place) {
    Link *link = &series->link;
    uint32_t index = round->order[place];
    CaseResult *measured = series_case(series, index);
    series->takes_part = measured->status == STATUS_OK && !interrupt_requested();
    series->takes_turns = series->was_saved = false;
    series->cause = (Error){""};
    if (!series->takes_part)
        return;
    progress_begin_step(link->progress, series->cases[index].name);
    if (link->is_open && link->features != features_of(series, index))
        close_worker(series, round, place);
    if (!link->is_open) {
        series->first_of_worker = place;
        series->failed_opens = reopen(series, index, &series->cause) ? 0 : series->failed_opens + 1;
    }
    MeterPlan plan = plan_for(series, round, index);
    if (link->is_open)
        link_begin_case(link, &series->cases[index], &plan, &series->takes_turns, &series->cause);
}

static void end_case(Series *series, const Round *round, size_t place) {
    Link *link = &series->link;
    Sample sample;
    if (!link->is_open || !link_end_case(link, &sample, &series->cause)) {
        if (interrupt_requested() && !series->was_saved)
            return;
        sample = interrupt_requested() ? series->saved
                                       : (Sample){.status = STATUS_FAILED, .reason = series->cause};
    }
    result_add_sample(series_case(series, round->order[place]), &sample);
    if (sample.left_memory && !link->settings->in_process)
        close_worker(series, round, place + 1);
    // A device that stays away would cost every other case a timeout.
    if (series->failed_opens > 1)
        fail_all(series, sample.reason.text);
}

// A case in its first round has nothing in the result yet, and one with --duration has no other. So its turns
// so far stand in for it while the result is saved.
static void save_between_turns(const Round *round, uint32_t index) {
    Series *series = round->sides[0];
    CaseResult *measured = series_case(series, index), kept = *measured;
    Sample sample;
    if (round->side_count > 1 || !series->takes_turns || case_result_rounds(measured))
        return;
    series->takes_turns = link_peek_case(&series->link, &sample, &series->cause);
    if (!series->takes_turns)
        return;
    series->saved = sample;
    series->was_saved = true;
    *measured = case_result_empty();
    measured->spec = case_copy(&kept.spec);
    measured->list_digest = kept.list_digest;
    measured->device = kept.device;
    result_add_sample(measured, &sample);
    checkpoint_take(series->checkpoint, series->result);
    case_result_finish(measured);
    *measured = kept;
}

static void take_turn(Series *series, const Round *round, size_t place, uint32_t turn) {
    for (bool over = false; series->takes_turns && !over;) {
        series->takes_turns = link_take_turn(&series->link, turn, &over, &series->cause);
        if (!(over && turn + 1 == round->turns) && checkpoint_is_due(series->checkpoint))
            save_between_turns(round, round->order[place]);
    }
}

// Every other turn has the sides in reverse, so that a steady drift favours none.
static void measure_case(const Round *round, size_t place) {
    size_t last = round->side_count - 1;
    Checkpoint *checkpoint = round->sides[0]->checkpoint;
    for (size_t i = 0; i <= last; i++)
        begin_case(round->sides[i], round, place);
    for (uint32_t turn = 0; turn < round->turns; turn++)
        for (size_t i = 0; i <= last; i++)
            take_turn(round->sides[turn % 2 ? last - i : i], round, place, turn);
    for (size_t i = 0; i <= last; i++) {
        Series *series = round->sides[i];
        if (series->takes_part)
            end_case(series, round, place);
        progress_end_step(series->link.progress, series->takes_part);
    }
    if (checkpoint_is_due(checkpoint))
        checkpoint_take(checkpoint, round->sides[0]->result);
}

// Brings together the cases that can share workers, since each worker costs a new device. Those come first
// that suit the workers which are open already.
static void group_by_features(const Round *round) {
    uint64_t *keys = memory_alloc(round->count, sizeof *keys), wanted = 0;
    for (size_t i = 0; i < round->side_count; i++) {
        wanted = random_mix(wanted ^ round->sides[i]->link.features);
        for (size_t place = 0; place < round->count; place++)
            keys[place] = random_mix(keys[place] ^ features_of(round->sides[i], round->order[place]));
    }
    for (size_t placed = 0; placed < round->count; wanted = keys[MIN(placed, round->count - 1)])
        for (size_t place = placed; place < round->count; place++)
            if (keys[place] == wanted) {
                uint32_t index = round->order[place];
                round->order[place] = round->order[placed];
                keys[place] = keys[placed];
                round->order[placed++] = index;
            }
    free(keys);
}

bool series_run_round(Series *const *sides, size_t side_count, const uint32_t *indexes, uint32_t count,
                      Random *random) {
    Round round = {sides,
                   side_count,
                   memory_alloc(count, sizeof *round.order),
                   count,
                   count_turns(sides[0]->link.settings, side_count, count),
                   random_below(random, MOST_CORES)};
    // A count depends a little on what earlier cases left in the heap, so it always has the same order.
    random_order(sides[0]->link.settings->instructions ? &(Random){0} : random, round.order, count);
    for (uint32_t place = 0; indexes && place < count; place++)
        round.order[place] = indexes[round.order[place]];
    group_by_features(&round);
    for (size_t place = 0; place < count && !interrupt_requested(); place++)
        measure_case(&round, place);
    for (size_t i = 0; i < side_count; i++)
        close_worker(sides[i], &round, count);
    free(round.order);
    return !interrupt_requested();
}

void series_skip_unmeasured(Series *series, const char *reason) {
    if (!series->started)
        add_cases(series, &UNOPENED_DEVICE);
    for (size_t i = 0; i < series->count; i++)
        if (!case_result_rounds(series_case(series, i)))
            case_result_end(series_case(series, i), STATUS_SKIPPED, reason);
}

void series_abandon(Series *series) {
    series_skip_unmeasured(series, "the run was interrupted before this case");
    series->result->complete = false;
}
