#include "platform/interrupt.h"

#include "platform/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_uint requested_at_ms; // Odd once set, so that it is never zero.

static void on_signal(int number) {
    unsigned now_ms = (unsigned)(clock_now_ns() / 1000000) | 1, first_ms = 0;
    // timeout(1) and CI runners signal both the process and its group: that is one request, not two.
    if (!atomic_compare_exchange_strong(&requested_at_ms, &first_ms, now_ms) && now_ms - first_ms >= 1000) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
    return requested_at_ms != 0;
}
