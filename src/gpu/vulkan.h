#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <volk.h>

// The releases of Vulkan's headers that brought these extensions, and whether this build has them.
#define RELEASE_SHADER_OBJECTS 246
#define RELEASE_LOCAL_READ 276
#define RELEASE_GENERATED_COMMANDS 296
#define RELEASE_DESCRIPTOR_HEAPS 340
#if VOLK_HEADER_VERSION < VK_HEADER_VERSION
#define HEADERS_FROM(release) (VOLK_HEADER_VERSION >= (release))
#else
#define HEADERS_FROM(release) (VK_HEADER_VERSION >= (release))
#endif
#define HAS_SHADER_OBJECTS HEADERS_FROM(RELEASE_SHADER_OBJECTS)
#define HAS_LOCAL_READ HEADERS_FROM(RELEASE_LOCAL_READ)
#define HAS_GENERATED_COMMANDS HEADERS_FROM(RELEASE_GENERATED_COMMANDS)
#define HAS_DESCRIPTOR_HEAPS HEADERS_FROM(RELEASE_DESCRIPTOR_HEAPS)

#ifndef VK_EXT_shader_object
VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkShaderEXT)
#endif

#define STYPE(name) .sType = VK_STRUCTURE_TYPE_##name

// Support is settled before anything is created, so a failure here is the driver's, and fatal.
#define VK_CHECK(call) vulkan_check(call, #call)
// For a call that fills a list, which may be cut short.
#define VK_CHECK_LIST(call) vulkan_check(vulkan_ignore_incomplete(call), #call)

_Noreturn void vulkan_fail(VkResult result, const char *call);
const char *vulkan_result_text(VkResult result);

// Sets what is said about a lost device from now on, besides that it was lost. It may be empty.
void vulkan_explain_loss(const char *likely_cause);

static inline VkResult vulkan_ignore_incomplete(VkResult result) {
    return result == VK_INCOMPLETE ? VK_SUCCESS : result;
}

static inline void vulkan_check(VkResult result, const char *call) {
    if (__builtin_expect(result != VK_SUCCESS, 0))
        vulkan_fail(result, call);
}

// Makes one stage's writes visible to a later one.
void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags from_stage, VkAccessFlags from_access,
                    VkPipelineStageFlags to_stage, VkAccessFlags to_access);

// For all levels of a colour image. Stages and accesses follow from the layouts.
void vulkan_transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

bool vulkan_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);

// Puts a structure into the pNext chain of `head`. It may only be there if the device has its extension.
void vulkan_chain_if(bool condition, void *head, void *structure);
