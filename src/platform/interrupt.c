#include "platform/interrupt.h"

#include "platform/clock.h"
#include "platform/interrupt_system.h"

#include <stdatomic.h>

static atomic_uint requested_at_ms; // Odd once set, so that it is never zero.

bool interrupt_note(void) {
    unsigned now_ms = (unsigned)(clock_now_ns() / 1000000) | 1, first_ms = 0;
    // timeout(1) and CI runners signal both the process and its group: that is one request, not two.
    return !atomic_compare_exchange_strong(&requested_at_ms, &first_ms, now_ms) && now_ms - first_ms >= 1000;
}

bool interrupt_requested(void) {
    return requested_at_ms != 0;
}
