#define _GNU_SOURCE
#include "platform/clock.h"

#include <sys/resource.h>
#include <time.h>

ThreadUsage clock_thread_usage(void) {
    struct rusage usage = {0};
    struct timespec used;
    getrusage(RUSAGE_THREAD, &usage);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (ThreadUsage){(uint64_t)used.tv_sec * NS_PER_SECOND + (uint64_t)used.tv_nsec,
                         (uint64_t)usage.ru_nivcsw};
}
