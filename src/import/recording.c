#include "import/recording.h"

#include "base/containers.h"

void tally_add(Tally *tally, TallyKind kind, uint32_t count) {
    tally->of[kind] += MIN(count, UINT32_MAX - tally->of[kind]);
}

void tally_merge(Tally *tally, const Tally *more) {
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++)
        tally_add(tally, kind, more->of[kind]);
}

void call_counts_add(uint32_t **counts, uint32_t function, uint32_t times) {
    while (arrlenu(*counts) <= function)
        arrput(*counts, 0);
    (*counts)[function] += MIN(times, UINT32_MAX - (*counts)[function]);
}

void call_counts_merge(uint32_t **counts, const uint32_t *more) {
    for (uint32_t function = 0; function < arrlenu(more); function++)
        call_counts_add(counts, function, more[function]);
}

Recording *recording_create(Handle pool, uint64_t thread) {
    Recording *recording = memory_alloc(1, sizeof *recording);
    *recording = (Recording){.references = 1, .pool = pool, .thread = thread};
    return recording;
}

Recording *recording_share(Recording *recording) {
    recording->references++;
    return recording;
}

void recording_release(Recording *recording) {
    if (!recording || --recording->references)
        return;
    for (size_t i = 0; i < arrlenu(recording->steps); i++)
        if (recording->steps[i].kind == STEP_EXECUTE)
            recording_release(recording->steps[i].executed);
    arrfree(recording->steps);
    arrfree(recording->calls);
    free(recording);
}

void recording_add(Recording *recording, RecordedStep step) {
    Tally *tally = &recording->tally;
    tally_add(tally, TALLY_STEPS, 1);
    if (step.kind == STEP_EXECUTE) {
        tally_merge(tally, &step.executed->tally);
        if (step.executed->uses == 1)
            call_counts_merge(&recording->calls, step.executed->calls);
        recording->nesting = MAX(recording->nesting, step.executed->nesting + 1);
        if (recording->nesting > LIMIT_NESTING)
            tally_add(tally, TALLY_STEPS, UINT32_MAX);
    }
    if (tally->of[TALLY_STEPS] > LIMIT_STEPS)
        return;
    if (step.kind == STEP_EXECUTE)
        recording_share(step.executed);
    arrput(recording->steps, step);
}
