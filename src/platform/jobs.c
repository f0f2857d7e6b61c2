#include "platform/jobs.h"

#include "base/memory.h"
#include "platform/host.h"
#include "platform/thread_pool.h"

#include <stdatomic.h>

typedef struct {
    Job *job;
    void *context;
    size_t count;
    void (*alive)(void);
    atomic_size_t next;
} JobQueue;

static void take_jobs(void *context, uint32_t thread) {
    JobQueue *queue = context;
    for (size_t number; (number = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        queue->job(queue->context, number);
        if (!thread && queue->alive)
            queue->alive();
    }
}

void jobs_run(Job *job, void *context, size_t count, void (*alive)(void)) {
    if (!count)
        return;
    ThreadPool *pool = thread_pool_create((uint32_t)MIN(count, host_usable_cores()), false);
    thread_pool_run(pool, take_jobs, &(JobQueue){job, context, count, alive, 0});
    thread_pool_destroy(pool);
}
