// The loader, the instance, and what validation has to say. A process has one at a time.
#pragma once

#include "gpu/vulkan.h"

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

typedef struct {
    VkInstance handle;
    uint32_t api_version; // The newest that both the loader and our headers have.
    VkDebugUtilsMessengerEXT messenger;
} Instance;

typedef struct {
    bool validate;
    const char *const *extensions; // Ends with NULL, or is NULL.
    const char *driver;            // A library to load in place of the system's drivers, or NULL.
} InstanceRequest;

// The error says what to install.
bool instance_init(Instance *instance, InstanceRequest request, Error *error);
void instance_finish(Instance *instance);

// False, with the first of them, if validation has sent messages since the last call.
bool instance_was_quiet(Error *message);
