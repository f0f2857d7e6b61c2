#include "draw/slices.h"

enum { SHORTEST_SHARED_LIST = 16384 };

typedef struct {
    SliceTask *task;
    void *context;
    uint32_t count, parts;
} Job;

uint32_t slices_count(const ThreadPool *pool, uint32_t count) {
    return count < SHORTEST_SHARED_LIST ? 1 : thread_pool_size(pool);
}

static void run_slice(void *context, uint32_t thread) {
    const Job *job = context;
    job->task(job->context, (Slice){thread, slice_start(job->count, thread, job->parts),
                                    slice_start(job->count, thread + 1, job->parts)});
}

void slices_run(ThreadPool *pool, uint32_t count, SliceTask *task, void *context) {
    Job job = {task, context, count, slices_count(pool, count)};
    if (job.parts == 1)
        task(context, (Slice){0, 0, count});
    else
        thread_pool_run(pool, run_slice, &job);
}
