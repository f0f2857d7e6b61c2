#include "platform/thread_pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "platform/callgrind.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// So that spinning with more threads than cores is slow, but not stuck for whole time slices.
enum { SPINS_PER_YIELD = 4096 };
// Musl's default is too small for drivers' compilers.
enum { STACK_BYTES = 4 << 20 };

typedef struct {
    ThreadPool *pool;
    uint32_t number;
    pthread_t handle;
} PoolThread;

// A counter that only rises, on a cache line of its own.
typedef struct {
    alignas(CACHE_LINE_BYTES) atomic_uint count;
    pthread_cond_t risen;
} Signal;

struct ThreadPool {
    Signal started, finished;
    ThreadTask *task; // NULL tells the threads to leave.
    void *context;
    uint32_t size;
    atomic_bool spin;
    PoolThread *threads;
    pthread_mutex_t lock;
};

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool has_reached(const Signal *signal, unsigned count) {
    return atomic_load_explicit(&signal->count, memory_order_acquire) == count;
}

static bool spins(const ThreadPool *pool) {
    return atomic_load_explicit(&pool->spin, memory_order_relaxed);
}

static void await(ThreadPool *pool, Signal *signal, unsigned count) {
    for (unsigned tries = 1; !has_reached(signal, count); tries++) {
        if (!spins(pool)) {
            pthread_mutex_lock(&pool->lock);
            while (!has_reached(signal, count) && !spins(pool))
                pthread_cond_wait(&signal->risen, &pool->lock);
            pthread_mutex_unlock(&pool->lock);
        } else if (tries % SPINS_PER_YIELD) {
            relax();
        } else {
            sched_yield();
        }
    }
}

static void wake_sleepers(ThreadPool *pool, Signal *signal) {
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&signal->risen);
}

// Sleepers are woken only when the count reaches what they wait for.
static void raise_signal(ThreadPool *pool, Signal *signal, unsigned awaited) {
    if (atomic_fetch_add(&signal->count, 1) + 1 == awaited && !spins(pool))
        wake_sleepers(pool, signal);
}

static void *serve(void *argument) {
    const PoolThread *thread = argument;
    ThreadPool *pool = thread->pool;
    for (unsigned job = 1;; job++) {
        await(pool, &pool->started, job);
        if (!pool->task)
            return NULL;
        pool->task(pool->context, thread->number);
        raise_signal(pool, &pool->finished, job * (pool->size - 1));
    }
}

ThreadPool *thread_pool_create(uint32_t size, bool spin) {
    ThreadPool *pool = memory_alloc_aligned(1, sizeof *pool);
    *pool = (ThreadPool){.size = size, .spin = spin, .threads = memory_alloc(size, sizeof(PoolThread))};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started.risen, NULL);
    pthread_cond_init(&pool->finished.risen, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (uint32_t i = 1; i < size; i++) {
        pool->threads[i] = (PoolThread){.pool = pool, .number = i};
        int failure = pthread_create(&pool->threads[i].handle, &attributes, serve, &pool->threads[i]);
        if (failure)
            fatal("cannot start thread %u of %u: %s", i + 1, size, strerror(failure));
    }
    pthread_attr_destroy(&attributes);
    return pool;
}

static unsigned start(ThreadPool *pool, ThreadTask *task, void *context) {
    pool->task = task;
    pool->context = context;
    unsigned job = atomic_load(&pool->started.count) + 1;
    raise_signal(pool, &pool->started, job);
    return job;
}

void thread_pool_destroy(ThreadPool *pool) {
    start(pool, NULL, NULL);
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_join(pool->threads[i].handle, NULL);
    pthread_cond_destroy(&pool->started.risen);
    pthread_cond_destroy(&pool->finished.risen);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    memory_free_aligned(pool);
}

void thread_pool_set_spinning(ThreadPool *pool, bool spin) {
    atomic_store(&pool->spin, spin);
    if (spin)
        wake_sleepers(pool, &pool->started);
}

uint32_t thread_pool_size(const ThreadPool *pool) {
    return pool->size;
}

void thread_pool_run(ThreadPool *pool, ThreadTask *task, void *context) {
    // A count must not depend on how the threads meet, so one thread then does all their work.
    if (pool->size == 1 || callgrind_is_running()) {
        for (uint32_t thread = 0; thread < pool->size; thread++)
            task(context, thread);
        return;
    }
    unsigned job = start(pool, task, context);
    task(context, 0);
    await(pool, &pool->finished, job * (pool->size - 1));
}

typedef struct {
    const CoreList *cores;
    uint32_t step;
} Placement;

static void move_thread(void *context, uint32_t thread) {
    const Placement *placement = context;
    cores_move_to(placement->cores, cores_pick(placement->cores, placement->step, thread));
}

void thread_pool_place(ThreadPool *pool, const CoreList *cores, uint32_t step, bool spin) {
    // The caller goes first, or it might take the core of a thread that has just moved there.
    Placement placement = {cores, step};
    move_thread(&placement, 0);
    thread_pool_set_spinning(pool, spin);
    thread_pool_run(pool, move_thread, &placement);
}
