#include "platform/crew.h"

#include "base/error.h"
#include "base/memory.h"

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
    Crew *crew;
    uint32_t number;
    pthread_t thread;
} Member;

// A counter that only rises, on a cache line of its own.
typedef struct {
    alignas(CACHE_LINE_BYTES) atomic_uint count;
    pthread_cond_t risen;
} Signal;

struct Crew {
    Signal started, finished;
    CrewTask *task; // NULL tells the members to leave.
    void *context;
    uint32_t size;
    atomic_bool spin;
    Member *members;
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

static bool spins(const Crew *crew) {
    return atomic_load_explicit(&crew->spin, memory_order_relaxed);
}

static void await(Crew *crew, Signal *signal, unsigned count) {
    for (unsigned tries = 1; !has_reached(signal, count); tries++) {
        if (!spins(crew)) {
            pthread_mutex_lock(&crew->lock);
            while (!has_reached(signal, count) && !spins(crew))
                pthread_cond_wait(&signal->risen, &crew->lock);
            pthread_mutex_unlock(&crew->lock);
        } else if (tries % SPINS_PER_YIELD) {
            relax();
        } else {
            sched_yield();
        }
    }
}

static void wake_sleepers(Crew *crew, Signal *signal) {
    pthread_mutex_lock(&crew->lock);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&signal->risen);
}

// Sleepers are woken only when the count reaches what they wait for.
static void raise_signal(Crew *crew, Signal *signal, unsigned awaited) {
    if (atomic_fetch_add(&signal->count, 1) + 1 == awaited && !spins(crew))
        wake_sleepers(crew, signal);
}

static void *serve(void *argument) {
    const Member *member = argument;
    Crew *crew = member->crew;
    for (unsigned job = 1;; job++) {
        await(crew, &crew->started, job);
        if (!crew->task)
            return NULL;
        crew->task(crew->context, member->number);
        raise_signal(crew, &crew->finished, job * (crew->size - 1));
    }
}

Crew *crew_create(uint32_t size, bool spin) {
    Crew *crew = memory_alloc_aligned(1, sizeof *crew);
    *crew = (Crew){.size = size, .spin = spin, .members = memory_alloc(size, sizeof(Member))};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->started.risen, NULL);
    pthread_cond_init(&crew->finished.risen, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (uint32_t i = 1; i < size; i++) {
        crew->members[i] = (Member){.crew = crew, .number = i};
        int failure = pthread_create(&crew->members[i].thread, &attributes, serve, &crew->members[i]);
        if (failure)
            fatal("cannot start thread %u of %u: %s", i + 1, size, strerror(failure));
    }
    pthread_attr_destroy(&attributes);
    return crew;
}

static unsigned start(Crew *crew, CrewTask *task, void *context) {
    crew->task = task;
    crew->context = context;
    unsigned job = atomic_load(&crew->started.count) + 1;
    raise_signal(crew, &crew->started, job);
    return job;
}

void crew_destroy(Crew *crew) {
    start(crew, NULL, NULL);
    for (uint32_t i = 1; i < crew->size; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->started.risen);
    pthread_cond_destroy(&crew->finished.risen);
    pthread_mutex_destroy(&crew->lock);
    free(crew->members);
    free(crew);
}

void crew_set_spinning(Crew *crew, bool spin) {
    atomic_store(&crew->spin, spin);
    if (spin)
        wake_sleepers(crew, &crew->started);
}

uint32_t crew_size(const Crew *crew) {
    return crew->size;
}

void crew_run(Crew *crew, CrewTask *task, void *context) {
    if (crew->size == 1) {
        task(context, 0);
        return;
    }
    unsigned job = start(crew, task, context);
    task(context, 0);
    await(crew, &crew->finished, job * (crew->size - 1));
}
