// Persistent threads that run one task at a time, all together.
#pragma once

#include "platform/cores.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ThreadPool ThreadPool;
typedef void ThreadTask(void *context, uint32_t thread);

// The caller is thread 0, so a pool of one starts no thread. Idle threads spin, or else sleep.
ThreadPool *thread_pool_create(uint32_t size, bool spin);
void thread_pool_destroy(ThreadPool *pool);
// Between two tasks, changes how idle threads wait.
void thread_pool_set_spinning(ThreadPool *pool, bool spin);
// Moves each thread to its core, as cores_pick() gives it, and sets how they wait.
void thread_pool_place(ThreadPool *pool, const CoreList *cores, uint32_t step, bool spin);
uint32_t thread_pool_size(const ThreadPool *pool);

// Calls the task once for each thread, and returns when all are done.
void thread_pool_run(ThreadPool *pool, ThreadTask *task, void *context);
