// What the layer does differently on Windows.
#define _GNU_SOURCE
#include "layer.h"

#ifdef _WIN32

#include <windows.h>

// A thread's CPU time moves in ticks of 15.6 ms.
const clockid_t work_clock = CLOCK_MONOTONIC;

void crash(void) {
    RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
}

void be_killed(void) {
    TerminateProcess(GetCurrentProcess(), STATUS_NO_MEMORY);
}

int current_core(void) {
    return (int)GetCurrentProcessorNumber();
}

#else

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

const clockid_t work_clock = CLOCK_THREAD_CPUTIME_ID;

void crash(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

void be_killed(void) {
    raise(SIGKILL);
}

int current_core(void) {
    return sched_getcpu();
}

#endif
