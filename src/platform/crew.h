// Persistent threads that run one task at a time, all together.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Crew Crew;
typedef void CrewTask(void *context, uint32_t member);

// The caller is member 0, so a crew of one starts no thread. Idle members spin, or else sleep.
Crew *crew_create(uint32_t size, bool spin);
void crew_destroy(Crew *crew);
// Between two tasks, changes how idle members wait.
void crew_set_spinning(Crew *crew, bool spin);
uint32_t crew_size(const Crew *crew);

// Calls the task once for each member, and returns when all are done.
void crew_run(Crew *crew, CrewTask *task, void *context);
