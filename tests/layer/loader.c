// The layer's place in the loader's chains, and its settings.
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

Next next;
Config config;
VkDevice the_device;

static VkInstance the_instance;
static PFN_vkGetInstanceProcAddr next_instance_address;
static PFN_vkGetDeviceProcAddr next_device_address;

static const char *text_of(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

#define TEXT(name) text_of("DCBENCH_LAYER_" name, "")
#define NUMBER(name) strtoll(text_of("DCBENCH_LAYER_" name, "-1"), NULL, 10)

static void read_config(void) {
    config = (Config){
        .log = TEXT("LOG"),
        .fault = TEXT("FAULT"),
        .fault_at = text_of("DCBENCH_LAYER_FAULT_AT", "submit"),
        .timestamps = TEXT("TIMESTAMPS"),
        .hide = TEXT("HIDE"),
        .limits = TEXT("LIMITS"),
        .block_in = TEXT("BLOCK_IN"),
        .delay_call = TEXT("DELAY_CALL"),
        .count_calls = NUMBER("COUNT_CALLS"),
        .time_calls = NUMBER("TIME_CALLS"),
        .deferred_us = NUMBER("DEFERRED_US"),
        .queue_draws = NUMBER("QUEUE_DRAWS"),
        .hitch_every = NUMBER("HITCH_EVERY"),
        .compile_delay_ms = NUMBER("COMPILE_DELAY_MS"),
        .bad_read_every = NUMBER("BAD_READ_EVERY"),
        .count_percent = NUMBER("COUNT_PERCENT"),
        .only_draws = NUMBER("ONLY_DRAWS"),
        .max_allocation = NUMBER("MAX_ALLOCATION"),
        .drop_draws_after = NUMBER("DROP_DRAWS_AFTER"),
        .wrap_at_read = NUMBER("WRAP_AT_READ"),
        .draw_delay_us = NUMBER("DRAW_DELAY_US"),
        .draw_loops = NUMBER("DRAW_LOOPS"),
        .record_slowdown = NUMBER("RECORD_SLOWDOWN"),
        .submit_delay_ms = NUMBER("SUBMIT_DELAY_MS"),
        .gpu_delay_ms = NUMBER("GPU_DELAY_MS"),
    };
}

// The loader's structures for instances and for devices start alike.
static void *find_link(const void *chain, VkStructureType type) {
    const VkLayerDeviceCreateInfo *link = chain;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO)
        link = link->pNext;
    return (void *)link;
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                VkInstance *instance) {
    read_config();
    log_event("loaded", "%s", "");
    fault_at("instance");
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_instance_address = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result =
        ((PFN_vkCreateInstance)next_instance_address(NULL, "vkCreateInstance"))(info, allocator, instance);
    if (result != VK_SUCCESS)
        return result;
    the_instance = *instance;
#define LOAD_FROM_INSTANCE(name) next.name = (PFN_vk##name)next_instance_address(*instance, "vk" #name);
    INSTANCE_HOOKS(LOAD_FROM_INSTANCE)
    return VK_SUCCESS;
}

static const char *const SUFFIXES[] = {"KHR", "EXT", ""};

// A promoted command may have only its extension's name.
static PFN_vkVoidFunction below_device(VkDevice device, const char *name) {
    PFN_vkVoidFunction found = NULL;
    for (size_t i = 0; !found && i < sizeof SUFFIXES / sizeof *SUFFIXES; i++) {
        char suffixed[96];
        snprintf(suffixed, sizeof suffixed, "%s%s", name, SUFFIXES[i]);
        found = next_device_address(device, suffixed);
    }
    return found;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(the_instance, "vkCreateDevice");
    next_device_address = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    log_device(info);
    VkResult result = fault_at("device");
    if (result == VK_SUCCESS)
        result = refuse_hidden(info);
    if (result == VK_SUCCESS)
        result = create(physical, info, allocator, device);
    if (result != VK_SUCCESS)
        return result;
    the_device = *device;
#define LOAD_FROM_DEVICE(name) next.name = (PFN_vk##name)below_device(*device, "vk" #name);
    DEVICE_HOOKS(LOAD_FROM_DEVICE)
    return VK_SUCCESS;
}

typedef struct {
    const char *name;
    PFN_vkVoidFunction function;
} Hook;

// A function that the driver lacks stays missing.
static PFN_vkVoidFunction hooked(const char *name, PFN_vkVoidFunction below) {
#define HOOK_ROW(hook) {"vk" #hook, (PFN_vkVoidFunction)hook_##hook},
    static const Hook hooks[] = {INSTANCE_HOOKS(HOOK_ROW) DEVICE_HOOKS(HOOK_ROW)};
    for (size_t i = 0; below && config.time_calls <= 0 && i < sizeof hooks / sizeof *hooks; i++) {
        size_t length = strlen(hooks[i].name);
        for (size_t k = 0; k < sizeof SUFFIXES / sizeof *SUFFIXES; k++)
            if (!strncmp(name, hooks[i].name, length) && !strcmp(name + length, SUFFIXES[k]))
                return hooks[i].function;
    }
    return below;
}

static PFN_vkVoidFunction device_address(VkDevice device, const char *name) {
    if (!strcmp(name, "vkGetDeviceProcAddr"))
        return (PFN_vkVoidFunction)device_address;
    return any_call_wrap(name, hooked(name, next_device_address(device, name)));
}

static PFN_vkVoidFunction instance_address(VkInstance instance, const char *name) {
    if (!strcmp(name, "vkGetInstanceProcAddr"))
        return (PFN_vkVoidFunction)instance_address;
    if (!strcmp(name, "vkCreateInstance"))
        return (PFN_vkVoidFunction)create_instance;
    if (!strcmp(name, "vkCreateDevice"))
        return (PFN_vkVoidFunction)create_device;
    return instance ? hooked(name, next_instance_address(instance, name)) : NULL;
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_address;
    pVersionStruct->pfnGetDeviceProcAddr = device_address;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
