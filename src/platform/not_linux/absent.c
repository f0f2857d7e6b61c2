// The services that only Linux has. The first function of each says so, and the others are then never needed.
#include "platform/callgrind.h"
#include "platform/clock.h"
#include "platform/drm.h"
#include "platform/stub_gpu.h"
#include "platform/temporary_file.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool callgrind_is_at_hand(Error *error) {
    return error_set(error, "it needs valgrind, and so Linux");
}

void callgrind_prepare_child(const char ***arguments) {
}

bool callgrind_is_running(void) {
    return false;
}

void callgrind_instrument(bool on) {
}

void callgrind_toggle(void) {
}

void callgrind_collect(FunctionCount **functions, double weight) {
}

const StubDriver stub_drivers[1];
const size_t stub_driver_count;

bool stub_gpus_find(const char *list, const char *folder, StubGpu **gpus, Error *error) {
    return error_set(error, "Mesa's stubs run only on Linux");
}

void stub_gpus_free(StubGpu *gpus) {
}

bool drm_node_is_shim(int64_t minor) {
    return false;
}

char *temporary_json_file(const char *text, Error *error) {
    error_format(error, "only a stub needs a manifest");
    return NULL;
}

ThreadUsage clock_thread_usage(void) {
    return (ThreadUsage){0};
}
