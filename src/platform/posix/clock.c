#include "platform/clock.h"

#include "platform/system.h"

#include <time.h>

uint64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(STEADY_CLOCK, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void clock_sleep_until(uint64_t time_ns) {
    for (uint64_t now_ns; (now_ns = clock_now_ns()) < time_ns;)
        nanosleep(&(struct timespec){(time_t)((time_ns - now_ns) / NS_PER_SECOND),
                                     (long)((time_ns - now_ns) % NS_PER_SECOND)},
                  NULL);
}
