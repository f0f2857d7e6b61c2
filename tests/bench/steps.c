// What dcbench adds to a draw's calls, for any techniques. It sets a case up on the real driver, and then
// puts a function that does nothing in the place of each call. Usage: bench-steps OPTION=VALUE... Prints the
// nanoseconds of recording a draw, its calls, and the nanoseconds of as many bare calls.
#include "base/text.h"
#include "measure/frame_loop.h"
#include "measure/meter.h"
#include "options/value.h"
#include "platform/clock.h"
#include "render/support.h"

#include <stdio.h>

enum { DRAWS = 10000, FRAMES = 300 };

// clang-format off
#define CALLS(X) \
    X(vkCmdBindPipeline) X(vkCmdBindDescriptorSets) X(vkCmdPushConstants) X(vkCmdDrawIndexed) \
    X(vkCmdDrawIndexedIndirect) X(vkAllocateDescriptorSets) X(vkUpdateDescriptorSets) \
    X(vkUpdateDescriptorSetWithTemplate) X(vkCmdPushDescriptorSetKHR) \
    X(vkCmdSetDescriptorBufferOffsetsEXT) X(vkCmdDrawMeshTasksEXT) NEWEST_CALLS(X)
// clang-format on
#if HAS_DESCRIPTOR_HEAPS
#define NEWEST_CALLS(X) X(vkCmdBindShadersEXT) X(vkCmdPushDataEXT)
#else
#define NEWEST_CALLS(X)
#endif

static uint64_t calls;

static VkResult do_nothing(void) {
    return VK_SUCCESS;
}

static VkResult count_call(void) {
    calls++;
    return VK_SUCCESS;
}

static void stay_alive(void) {
}

static void replace_calls(VkResult (*stand_in)(void)) {
#define REPLACE(name) name = (PFN_##name)(PFN_vkVoidFunction)stand_in;
    CALLS(REPLACE)
}

static uint64_t fastest_recording_ns(Renderer *renderer) {
    uint64_t fastest_ns = UINT64_MAX;
    for (int frame = 0; frame < FRAMES; frame++) {
        CpuTimes times = renderer_rehearse(renderer, 0);
        fastest_ns = MIN(fastest_ns, times.recorded_ns - times.prepared_ns);
    }
    return fastest_ns;
}

static uint64_t fastest_bare_ns(uint64_t count) {
    uint64_t fastest_ns = UINT64_MAX;
    for (int frame = 0; frame < FRAMES; frame++) {
        uint64_t start_ns = clock_now_ns();
        for (uint32_t i = 0; i < count; i++)
            vkCmdDrawIndexed(VK_NULL_HANDLE, i, 1, 0, 0, 0);
        uint64_t taken_ns = clock_now_ns() - start_ns;
        fastest_ns = MIN(fastest_ns, taken_ns);
    }
    return fastest_ns;
}

int main(int argc, char **argv) {
    Group group = {.options = options_default()};
    group.options.draws = DRAWS;
    Case spec = {.options = group.options, .groups = &group, .group_count = 1};
    Error error = {""};
    bool valid = case_set(&spec, "vertices", "4", &error);
    for (int i = 1; valid && i < argc; i++) {
        const char *name = strtok(argv[i], "="), *value = strtok(NULL, "");
        valid = case_set(&spec, name, value ? value : "on", &error);
    }
    Gpu *gpu = NULL;
    GpuRequest request = {.features = meter_features(&spec, VIEW_SCENE), .alive = stay_alive};
    if (!valid || gpu_open(&gpu, request, &error) != EXIT_DONE)
        fatal("%s", error.text);
    Case resolved = frame_loop_resolve(gpu, &spec, 1, false);
    if (!case_is_possible(&resolved, &error) || !support_check(gpu, &resolved, VIEW_SCENE, false, &error))
        fatal("%s", error.text);
    FrameLoop loop = frame_loop_create(resources_create(gpu), &resolved, stay_alive);
    replace_calls(count_call);
    renderer_rehearse(loop.renderer, 0);
    replace_calls(do_nothing);
    printf("%.2f %.2f %.2f\n", (double)fastest_recording_ns(loop.renderer) / DRAWS, (double)calls / DRAWS,
           (double)fastest_bare_ns(calls) / DRAWS);
}
