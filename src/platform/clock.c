#define _GNU_SOURCE
#include "platform/clock.h"

#include <errno.h>
#include <sys/resource.h>
#include <time.h>

enum { NS_PER_SECOND = 1000000000 };

static uint64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

uint64_t clock_now_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

ThreadUsage clock_thread_usage(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return (ThreadUsage){read_ns(CLOCK_THREAD_CPUTIME_ID), (uint64_t)usage.ru_nivcsw};
}

void clock_sleep_until(uint64_t time_ns) {
    struct timespec until = {(time_t)(time_ns / NS_PER_SECOND), (long)(time_ns % NS_PER_SECOND)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
        continue;
}
