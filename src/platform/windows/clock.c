#include "platform/clock.h"

#include "platform/windows/win32.h"

// Windows 10 has it since version 1803, but mingw-w64's headers only since their version 11.
enum { TIMER_HIGH_RESOLUTION = 2, NS_PER_TIMER_UNIT = 100 };

static uint64_t ticks_per_second;

__attribute__((constructor)) static void read_frequency(void) {
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    ticks_per_second = (uint64_t)frequency.QuadPart;
}

uint64_t clock_now_ns(void) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    uint64_t ticks = (uint64_t)now.QuadPart;
    return ticks / ticks_per_second * NS_PER_SECOND +
           ticks % ticks_per_second * NS_PER_SECOND / ticks_per_second;
}

// Sleep() would round up to the scheduler's tick of 15.6 ms.
void clock_sleep_until(uint64_t time_ns) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (!timer)
        fatal("cannot make a timer: %s", win32_error_text(GetLastError()));
    for (uint64_t now_ns; (now_ns = clock_now_ns()) < time_ns;) {
        // A negative time counts from now.
        LARGE_INTEGER due = {.QuadPart = -1 - (LONGLONG)((time_ns - now_ns) / NS_PER_TIMER_UNIT)};
        SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE);
        WaitForSingleObject(timer, INFINITE);
    }
    CloseHandle(timer);
}
