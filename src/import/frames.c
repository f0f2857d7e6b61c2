#include "import/frames.h"

#include "base/containers.h"

// So much work before any present is loading, or the program never presents; holding it all would make
// memory follow the file.
enum { LOADING_FRAMES = 8, LOADING_STEPS = 50000 };

static void frame_clear(CapturedFrame *frame) {
    for (size_t i = 0; i < arrlenu(frame->submitted); i++)
        recording_release(frame->submitted[i].recording);
    arrfree(frame->submitted);
    *frame = (CapturedFrame){0};
}

static void frame_assign(CapturedFrame *frame, const CapturedFrame *source) {
    frame_clear(frame);
    *frame = *source;
    frame->submitted = NULL;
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

// The usual kind has drawn the most objects in all, which neither a long loading screen nor a lone heavy
// frame does. A kind can take the lead only with a frame of its own, so no other kind's frame need be kept.
static bool is_usual(FrameSeries *series, const Tally *tally) {
    uint64_t kind = kind_of(tally), objects = hmget(series->kinds, kind) + tally->of[TALLY_INSTANCES];
    hmput(series->kinds, kind, objects);
    series->usual_objects = MAX(series->usual_objects, objects);
    return objects == series->usual_objects;
}

static void series_end_frame(FrameSeries *series, uint32_t wanted) {
    CapturedFrame *frame = &series->open;
    frame->number = ++series->count;
    bool draws = frame->tally.of[TALLY_DRAWS];
    if (wanted ? frame->number == wanted : draws && is_usual(series, &frame->tally))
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
        series_end_frame(&frames->offscreen, frames->wanted);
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
    series_end_frame(&frames->presented, frames->wanted);
}

const FrameSeries *frames_series(const Frames *frames) {
    return frames->presented.count ? &frames->presented : &frames->offscreen;
}

void frames_finish(Frames *frames) {
    series_finish(&frames->presented);
    series_finish(&frames->offscreen);
    hmfree(frames->pending);
}
