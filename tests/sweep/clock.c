// Makes dcbench's clock run fast, so that what it repeats for a set time ends after a few calls.
#define _GNU_SOURCE
#include "countdown.h"

#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPEED = 1000, NS_PER_SECOND = 1000000000 };

EXPORTED int clock_gettime(clockid_t clock_id, struct timespec *tp) {
    int status = (int)syscall(SYS_clock_gettime, clock_id, tp);
    if (!status && clock_id == CLOCK_MONOTONIC && is_in_program(__builtin_return_address(0))) {
        long long ns = (long long)tp->tv_nsec * SPEED;
        *tp = (struct timespec){tp->tv_sec * SPEED + ns / NS_PER_SECOND, ns % NS_PER_SECOND};
    }
    return status;
}

// dcbench sleeps only until a time on its own clock.
EXPORTED int clock_nanosleep(clockid_t clock_id, int flags, const struct timespec *req,
                             struct timespec *rem) {
    return is_in_program(__builtin_return_address(0)) ||
                   !syscall(SYS_clock_nanosleep, clock_id, flags, req, rem)
               ? 0
               : errno;
}
