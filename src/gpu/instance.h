// The loader, the instance, and what validation has to say. A process has one at a time.
#pragma once

#include "gpu/vulkan.h"

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"
#define INSTALL_A_DRIVER "install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one"

typedef struct {
    VkInstance handle;
    uint32_t api_version; // The newest that both the loader and our headers have.
    VkDebugUtilsMessengerEXT messenger;
} Instance;

// `extensions` ends with NULL, or is NULL. The error says what to install.
bool instance_init(Instance *instance, bool validate, const char *const *extensions, Error *error);
void instance_finish(Instance *instance);

// False, with the first of them, if validation has sent messages since the last call.
bool instance_was_quiet(Error *message);
