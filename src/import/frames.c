#include "import/frames.h"

#include "base/containers.h"

// So much work before any present is loading, or the program never presents; holding it all would make
// memory follow the file.
enum { LOADING_FRAMES = 8, LOADING_STEPS = 50000 };
enum { TELLING_FRAMES = 20 };

static void frame_clear(CapturedFrame *frame) {
    for (size_t i = 0; i < arrlenu(frame->submitted); i++)
        recording_release(frame->submitted[i].recording);
    arrfree(frame->submitted);
    arrfree(frame->calls);
    *frame = (CapturedFrame){0};
}

static void frame_assign(CapturedFrame *frame, const CapturedFrame *source) {
    frame_clear(frame);
    *frame = *source;
    frame->submitted = NULL;
    frame->calls = NULL;
    call_counts_merge(&frame->calls, source->calls);
    for (size_t i = 0; i < arrlenu(source->submitted); i++) {
        arrput(frame->submitted, source->submitted[i]);
        recording_share(source->submitted[i].recording);
    }
}

static void frame_add(CapturedFrame *frame, Recording *recording, uint64_t submission) {
    if (!recording) {
        tally_add(&frame->tally, TALLY_MISSING_BUFFERS, 1);
        return;
    }
    tally_merge(&frame->tally, &recording->tally);
    // Submitting it again makes none of its calls again.
    if (recording->uses == 1)
        call_counts_merge(&frame->calls, recording->calls);
    if (recording->tally.of[TALLY_STEPS] && frame->tally.of[TALLY_STEPS] <= LIMIT_STEPS)
        arrput(frame->submitted, ((Submitted){recording_share(recording), submission}));
}

// Frames are of one kind if each of these counts lies between the same two powers of two.
static uint64_t kind_of(const Tally *tally) {
    static const TallyKind traits[] = {TALLY_DRAWS,        TALLY_BUFFERS,      TALLY_PIPELINE_BINDS,
                                       TALLY_SET_BINDS,    TALLY_AFTER_OFFSET, TALLY_AFTER_PUSH,
                                       TALLY_AFTER_REPEAT, TALLY_NEW_BUFFER};
    uint64_t kind = 0;
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        kind = kind << 8 | (uint64_t)__builtin_clzll(2ULL * tally->of[traits[i]] + 1);
    return kind;
}

// The usual kind makes the most draws and binds in its first TELLING_FRAMES frames together. So a loading
// screen gains nothing by lasting long, and a lone heavy frame counts once. The very first frame has the
// loading in it. A kind can take the lead only with a frame of its own, so no other kind's frame need be
// kept.
static bool is_usual(FrameSeries *series, const CapturedFrame *frame) {
    const uint32_t *tally = frame->tally.of;
    uint64_t kind = kind_of(&frame->tally);
    struct KindWeight known = hmget(series->kinds, kind);
    if (frame->number > 1 && known.frames++ < TELLING_FRAMES)
        known.weight += (uint64_t)tally[TALLY_DRAWS] + tally[TALLY_PIPELINE_BINDS] + tally[TALLY_SET_BINDS];
    hmput(series->kinds, kind, known);
    series->usual_weight = MAX(series->usual_weight, known.weight);
    return known.weight == series->usual_weight;
}

static void series_end_frame(FrameSeries *series, FrameChoice choice) {
    CapturedFrame *frame = &series->open;
    frame->number = ++series->count;
    bool draws = frame->tally.of[TALLY_DRAWS];
    if (choice.lists)
        frame_runs_add(&series->runs, frame->number, &frame->tally);
    if (choice.frame ? frame->number == choice.frame : draws && is_usual(series, frame))
        frame_assign(&series->chosen, frame);
    if (draws)
        frame_assign(&series->last, frame);
    frame_clear(frame);
}

static void series_finish(FrameSeries *series) {
    frame_clear(&series->open);
    frame_clear(&series->chosen);
    frame_clear(&series->last);
    hmfree(series->kinds);
    arrfree(series->runs);
}

void frames_count_call(Frames *frames, uint32_t function) {
    call_counts_add(&frames->presented.open.calls, function, 1);
    if (!frames->presented.count)
        call_counts_add(&frames->offscreen.open.calls, function, 1);
}

void frames_add_tally(Frames *frames, const Tally *tally) {
    tally_merge(&frames->presented.open.tally, tally);
    if (!frames->presented.count)
        tally_merge(&frames->offscreen.open.tally, tally);
}

void frames_start_first(Frames *frames) {
    frame_clear(&frames->presented.open);
    frame_clear(&frames->offscreen.open);
}

void frames_start_submission(Frames *frames) {
    frames->submission++;
}

static void drop_loading(Frames *frames) {
    CapturedFrame *first = &frames->presented.open;
    if (frames->offscreen_held < LOADING_FRAMES || first->tally.of[TALLY_STEPS] < LOADING_STEPS)
        return;
    uint64_t draws = first->loading_draws + first->tally.of[TALLY_DRAWS];
    frame_clear(first);
    first->loading_draws = draws;
    frames->offscreen_held = 0;
}

void frames_submit(Frames *frames, Handle buffer, Recording *recording) {
    if (!frames->presented.count) {
        if (recording && recording->tally.of[TALLY_DRAWS]) {
            if (hmget(frames->pending, buffer) != frames->submission)
                frames_reuse_buffer(frames, buffer);
            if (!hmlenu(frames->pending))
                drop_loading(frames);
            hmput(frames->pending, buffer, frames->submission);
        }
        frame_add(&frames->offscreen.open, recording, frames->submission);
    }
    frame_add(&frames->presented.open, recording, frames->submission);
}

void frames_synchronise(Frames *frames) {
    if (frames->presented.count)
        return;
    if (hmlenu(frames->pending)) {
        series_end_frame(&frames->offscreen, frames->choice);
        frames->offscreen_held++;
    }
    frame_clear(&frames->offscreen.open);
    hmfree(frames->pending);
}

void frames_reuse_buffer(Frames *frames, Handle buffer) {
    if (hmgeti(frames->pending, buffer) >= 0)
        frames_synchronise(frames);
}

void frames_present(Frames *frames) {
    series_finish(&frames->offscreen);
    series_end_frame(&frames->presented, frames->choice);
}

const FrameSeries *frames_series(const Frames *frames) {
    return frames->presented.count ? &frames->presented : &frames->offscreen;
}

void frames_finish(Frames *frames) {
    series_finish(&frames->presented);
    series_finish(&frames->offscreen);
    hmfree(frames->pending);
}
