// Counts, times or delays any function of a device, by its name.
#include "layer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const char *name;
    PFN_vkVoidFunction wrapper, below;
    atomic_uint_fast64_t count;
    bool is_delayed, is_timed;
} AnyCall;

#define VOID_CALL CALL
#define CALL(name, parameters, arguments) NUMBER_##name,
enum {
#include "tests/vulkan_calls.inc"
    CALL_COUNT
};
#undef CALL
#undef VOID_CALL

static AnyCall calls[CALL_COUNT];

// Since the last present.
static atomic_int_fast64_t timed_ns, timed_calls;

typedef struct {
    AnyCall *call;
    uint64_t start_ns;
} Entry;

static Entry enter(AnyCall *call) {
    call->count++;
    if (call->is_delayed)
        work_ns(CALL_DELAY_NS);
    return (Entry){call, call->is_timed ? now_ns() : 0};
}

// What lies between two readings of the clock that have nothing between them. A stall can only lengthen a
// try.
static int64_t clock_cost_ns(void) {
    enum { TRIES = 8, READINGS = 64 };
    uint64_t least_ns = UINT64_MAX;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        uint64_t start_ns = now_ns(), end_ns = start_ns;
        for (int i = 0; i < READINGS; i++)
            end_ns = now_ns();
        least_ns = end_ns - start_ns < least_ns ? end_ns - start_ns : least_ns;
    }
    return (int64_t)least_ns / READINGS;
}

static void leave(const Entry *entry) {
    if (entry->call->is_timed) {
        timed_ns += (int64_t)(now_ns() - entry->start_ns);
        timed_calls++;
    } else if (entry->call == &calls[NUMBER_vkQueuePresentKHR] && config.time_calls > 0) {
        int64_t count = atomic_exchange(&timed_calls, 0);
        log_event("frame", ",\"calls\":%" PRId64 ",\"ns\":%" PRId64, count,
                  (int64_t)atomic_exchange(&timed_ns, 0) - count * clock_cost_ns());
    }
}

// Those that make up dcbench's CPU submit.
static bool is_cpu_submit(const char *name) {
    static const char *const starts[] = {
        "vkCmd",         "vkBeginCommandBuffer",     "vkEndCommandBuffer",    "vkResetCommand",
        "vkQueueSubmit", "vkAllocateDescriptorSets", "vkUpdateDescriptorSet", "vkResetDescriptorPool"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (!strncmp(name, starts[i], strlen(starts[i])))
            return true;
    return false;
}

#define ENTER(name) const Entry entry __attribute__((cleanup(leave))) = enter(&calls[NUMBER_##name])

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VOID_CALL(name, parameters, arguments)                                                               \
    static void wrap_##name parameters {                                                                     \
        ENTER(name);                                                                                         \
        ((PFN_##name)entry.call->below) arguments;                                                           \
    }
#define CALL(name, parameters, arguments)                                                                    \
    static VkResult wrap_##name parameters {                                                                 \
        ENTER(name);                                                                                         \
        return ((PFN_##name)entry.call->below)arguments;                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "tests/vulkan_calls.inc"
#undef CALL
#undef VOID_CALL

#define VOID_CALL CALL
#define CALL(function, parameters, arguments) {#function, .wrapper = (PFN_vkVoidFunction)wrap_##function},
static AnyCall calls[CALL_COUNT] = {
#include "tests/vulkan_calls.inc"
};

PFN_vkVoidFunction any_call_wrap(const char *name, PFN_vkVoidFunction below) {
    bool is_delayed = !strcmp(name, config.delay_call);
    for (AnyCall *call = calls; below && (is_delayed || config.count_calls > 0 || config.time_calls > 0) &&
                                call < calls + CALL_COUNT;
         call++)
        if (!strcmp(call->name, name)) {
            call->below = below;
            call->is_delayed = is_delayed;
            call->is_timed = config.time_calls > 0 && is_cpu_submit(name);
            return call->wrapper;
        }
    return below;
}

void any_call_log_counts(void) {
    for (AnyCall *call = calls; config.count_calls > 0 && call < calls + CALL_COUNT; call++)
        if (call->count)
            log_event("calls", ",\"name\":\"%s\",\"count\":%" PRIuFAST64, call->name,
                      atomic_load(&call->count));
}
