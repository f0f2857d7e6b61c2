#include "draw/slices.h"

enum { SHORTEST_SHARED_LIST = 16384 };

typedef struct {
    SliceTask *task;
    void *context;
    uint32_t count, parts;
} Job;

uint32_t slices_count(const Crew *crew, uint32_t count) {
    return count < SHORTEST_SHARED_LIST ? 1 : crew_size(crew);
}

static void run_slice(void *context, uint32_t member) {
    const Job *job = context;
    job->task(job->context, (Slice){member, slice_start(job->count, member, job->parts),
                                    slice_start(job->count, member + 1, job->parts)});
}

void slices_run(Crew *crew, uint32_t count, SliceTask *task, void *context) {
    Job job = {task, context, count, slices_count(crew, count)};
    if (job.parts == 1)
        task(context, (Slice){0, 0, count});
    else
        crew_run(crew, run_slice, &job);
}
