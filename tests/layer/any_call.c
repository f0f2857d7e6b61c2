// Counts or delays any function of a device, by its name.
#include "layer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const char *name;
    PFN_vkVoidFunction wrapper, below;
    atomic_uint_fast64_t count;
    bool is_delayed;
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

static PFN_vkVoidFunction enter(AnyCall *call) {
    call->count++;
    if (call->is_delayed)
        work_ns(CALL_DELAY_NS);
    return call->below;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VOID_CALL(name, parameters, arguments)                                                               \
    static void wrap_##name parameters {                                                                     \
        ((PFN_##name)enter(&calls[NUMBER_##name])) arguments;                                                \
    }
#define CALL(name, parameters, arguments)                                                                    \
    static VkResult wrap_##name parameters {                                                                 \
        return ((PFN_##name)enter(&calls[NUMBER_##name]))arguments;                                          \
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
    for (AnyCall *call = calls; below && (is_delayed || config.count_calls > 0) && call < calls + CALL_COUNT;
         call++)
        if (!strcmp(call->name, name)) {
            call->below = below;
            call->is_delayed = is_delayed;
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
