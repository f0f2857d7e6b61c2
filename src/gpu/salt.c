#include "gpu/salt.h"

#include "base/random.h"
#include "platform/callgrind.h"
#include "platform/clock.h"

// A count of instructions must repeat, and runs without the driver's cache on disk.
uint64_t salt_next(void) {
    static uint64_t given;
    return random_mix(callgrind_is_running() ? ++given : clock_now_ns());
}
