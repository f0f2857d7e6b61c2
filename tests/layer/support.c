// The table of objects, the log and the clock.
#include "layer.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { SLOT_BITS = 16, SLOTS = 1 << SLOT_BITS };

// Nothing is ever removed: drivers reuse the handles of what they destroyed, and tests are short.
Tracked *tracked(uint64_t handle) {
    static _Atomic uint64_t handles[SLOTS];
    static Tracked objects[SLOTS];
    size_t first = (size_t)(handle * 0x9e3779b97f4a7c15U >> (64 - SLOT_BITS));
    for (size_t tried = 0; tried < SLOTS; tried++) {
        size_t slot = (first + tried) % SLOTS;
        uint64_t held = handles[slot];
        if (!held && atomic_compare_exchange_strong(&handles[slot], &held, handle))
            held = handle;
        if (held == handle)
            return &objects[slot];
    }
    fputs("test layer: too many objects\n", stderr);
    abort();
}

void tally_add(Tally *sum, const Tally *part) {
#define ADD_TALLY(name) sum->name += part->name;
    TALLIES(ADD_TALLY)
}

// The stream's buffer holds the whole line, so it is appended in one write.
void log_event(const char *event, const char *format, ...) {
    FILE *file = *config.log ? fopen(config.log, "ab") : NULL;
    if (!file)
        return;
    fprintf(file, "{\"event\":\"%s\",\"pid\":%d", event, (int)getpid());
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fputs("}\n", file);
    fclose(file);
}

static uint64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t now_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

static void spin(clockid_t clock, int64_t ns) {
    if (ns <= 0)
        return;
    for (uint64_t end_ns = read_ns(clock) + (uint64_t)ns; read_ns(clock) < end_ns;)
        continue;
}

void delay_ns(int64_t ns) {
    spin(CLOCK_MONOTONIC, ns);
}

void work_ns(int64_t ns) {
    spin(work_clock, ns);
}
