// Stands in for the Vulkan loader, whose name this library has. It counts every call that returns a result.
#include "countdown.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#define VOID_CALL(name, parameters, arguments)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CALL(name, parameters, arguments)                                                                    \
    static PFN_vkVoidFunction real_##name;                                                                   \
    static VkResult failing_##name parameters {                                                              \
        return countdown_ends() ? VK_ERROR_OUT_OF_HOST_MEMORY : ((PFN_##name)real_##name)arguments;          \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "tests/vulkan_calls.inc"
#undef CALL

static const struct {
    const char *name;
    PFN_vkVoidFunction *real, failing;
} calls[] = {
#define CALL(name, parameters, arguments) {#name, &real_##name, (PFN_vkVoidFunction)failing_##name},
#include "tests/vulkan_calls.inc"
};

static PFN_vkGetDeviceProcAddr real_device_address;

static PFN_vkVoidFunction wrapped(const char *name, PFN_vkVoidFunction real) {
    for (size_t i = 0; real && swept_kind == KIND_VULKAN && i < sizeof calls / sizeof *calls; i++) {
        if (!strcmp(calls[i].name, name)) {
            *calls[i].real = real;
            return calls[i].failing;
        }
    }
    return real;
}

static PFN_vkVoidFunction device_address(VkDevice device, const char *name) {
    return wrapped(name, real_device_address(device, name));
}

EXPORTED PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name);

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    static PFN_vkGetInstanceProcAddr real_address;
    if (!real_address)
        real_address = (PFN_vkGetInstanceProcAddr)dlsym(dlopen(getenv("SWEEP_LOADER"), RTLD_NOW),
                                                        "vkGetInstanceProcAddr");
    if (strcmp(name, "vkGetDeviceProcAddr") != 0)
        return wrapped(name, real_address(instance, name));
    real_device_address = (PFN_vkGetDeviceProcAddr)real_address(instance, name);
    return (PFN_vkVoidFunction)device_address;
}
