#include "draw/cull.h"

#include "draw/slices.h"

#include <string.h>

typedef struct {
    CullRule rule;
    const Draw *draws;
    Draw *sliced, *joined;
    uint32_t ends[LIMIT_THREADS]; // First each slice's count, then their running total.
} Job;

static void cull_slice(void *context, Slice slice) {
    Job *job = context;
    Camera camera = *job->rule.camera;
    CullRule rule = {job->rule.scene, &camera, job->rule.against_view};
    const Draw *draws = job->draws;
    Draw *first = job->sliced + slice.first, *next = first;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        *next = draws[i];
        next += cull_keeps(rule, &draws[i]);
    }
    job->ends[slice.number] = (uint32_t)(next - first);
}

static void join_slice(void *context, Slice slice) {
    const Job *job = context;
    uint32_t start = slice.number ? job->ends[slice.number - 1] : 0;
    memcpy(job->joined + start, job->sliced + slice.first, (job->ends[slice.number] - start) * sizeof(Draw));
}

uint32_t cull_draws(ThreadPool *pool, CullRule rule, const Draw *draws, uint32_t count, Draw *kept,
                    Draw *scratch) {
    uint32_t slices = slices_count(pool, count);
    Job job;
    job.rule = rule;
    job.draws = draws;
    job.sliced = slices > 1 ? scratch : kept;
    job.joined = kept;
    slices_run(pool, count, cull_slice, &job);
    for (uint32_t slice = 1; slice < slices; slice++)
        job.ends[slice] += job.ends[slice - 1];
    if (slices > 1)
        slices_run(pool, count, join_slice, &job);
    return job.ends[slices - 1];
}
