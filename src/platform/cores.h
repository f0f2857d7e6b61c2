// Which of the processor's cores a measurement runs on.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MOST_CORES = 1024 };

typedef struct {
    bool has[MOST_CORES]; // By the system's number of the core.
} CoreSet;

// In the order in which threads get them: the fastest first, and the second threads of SMT cores last.
// Plain data, so that it can cross a pipe.
typedef struct {
    uint16_t numbers[MOST_CORES];
    uint32_t count;
    uint32_t peers; // How many at the start are interchangeable.
} CoreList;

// Reads a list such as "0-3,8".
bool cores_parse(const char *text, CoreSet *set, Error *error);
// The same form, in ascending order; free() it.
char *cores_text(const CoreList *cores);

// The cores that `wanted` lists, which this process must be allowed to use. For NULL, all that it may use,
// less the slow ones of a processor that has unlike cores.
bool cores_choose(const char *wanted, CoreList *cores, Error *error);

// What the system says of its cores, by their numbers.
typedef struct {
    CoreSet allowed; // For this process.
    bool can_choose;
    double speeds[MOST_CORES];          // In any unit; 0 where the system does not say.
    uint16_t first_threads[MOST_CORES]; // The lowest number that belongs to the same SMT core.
} CoreMap;

CoreMap cores_map(void);
CoreList cores_arrange(const CoreSet *set, bool fast_only, const CoreMap *map);

// The core for one of a case's threads. Each `step` moves all threads on by one core.
uint32_t cores_pick(const CoreList *cores, uint32_t step, uint32_t thread);

// Keeps the calling thread, and those that it starts later, on these cores.
void cores_confine(const CoreList *cores);
// Moves the calling thread to one of them. It is not tied there, so it can still dodge a busy core.
void cores_move_to(const CoreList *cores, uint32_t number);
