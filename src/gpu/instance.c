#include "gpu/instance.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "platform/library.h"
#include "platform/temporary_file.h"

#include <stdatomic.h>
#include <stdio.h>

static atomic_uint message_count;
static Error first_message;

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *context) {
    (void)severity, (void)type, (void)context;
    // A loader that is older than the layer asks the device for functions of the instance. That is not our
    // call.
    if (data->pMessageIdName && !strcmp(data->pMessageIdName, "WARNING-vkGetDeviceProcAddr-device"))
        return VK_FALSE;
    if (!atomic_fetch_add(&message_count, 1))
        utf8_store(first_message.text, sizeof first_message.text, data->pMessage);
    return VK_FALSE;
}

bool instance_was_quiet(Error *message) {
    unsigned count = atomic_exchange(&message_count, 0);
    return !count || error_set(message, "%u validation message%s: %s", count, count > 1 ? "s, first" : "",
                               first_message.text);
}

// Without it, the loader hides drivers such as MoltenVK.
static bool can_enumerate_portability(void) {
    uint32_t count = 0;
    VK_CHECK(vkEnumerateInstanceExtensionProperties(NULL, &count, NULL));
    VkExtensionProperties *offered = memory_alloc(count, sizeof *offered);
    VK_CHECK_LIST(vkEnumerateInstanceExtensionProperties(NULL, &count, offered));
    bool found = vulkan_has_extension(offered, count, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    free(offered);
    return found;
}

static VkResult create(Instance *instance, bool validate, const char *const *wanted) {
    const char **extensions = NULL;
    while (wanted && *wanted)
        arrput(extensions, *wanted++);
    bool portability = can_enumerate_portability();
    if (portability)
        arrput(extensions, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (validate) {
        // Newer layers stop repeating a message, which would let later cases pass.
        system_set_variable("VK_LAYER_DUPLICATE_MESSAGE_LIMIT", "0");
        arrput(extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        arrput(extensions, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    VkValidationFeaturesEXT features = {
        STYPE(VALIDATION_FEATURES_EXT),
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            (VkValidationFeatureEnableEXT[]){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    VkInstanceCreateInfo info = {
        STYPE(INSTANCE_CREATE_INFO),
        .pNext = validate ? &features : NULL,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){STYPE(APPLICATION_INFO), .pApplicationName = "dcbench",
                                                 .apiVersion = instance->api_version},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = (const char *[]){VALIDATION_LAYER},
        .enabledExtensionCount = (uint32_t)arrlenu(extensions),
        .ppEnabledExtensionNames = extensions,
    };
    VkResult result = vkCreateInstance(&info, NULL, &instance->handle);
    arrfree(extensions);
    return result;
}

static bool start(Instance *instance, bool validate, const char *const *extensions, Error *error) {
    *instance = (Instance){0};
    if (volkInitialize() != VK_SUCCESS)
        return error_set(error, "no Vulkan loader (" LOADER_LIBRARY "); " INSTALL_THE_LOADER);
    // A loader of Vulkan 1.0 lacks the call. It then refuses the instance, which names the cause.
    uint32_t offered = VK_API_VERSION_1_1;
    if (vkEnumerateInstanceVersion)
        VK_CHECK(vkEnumerateInstanceVersion(&offered));
    uint32_t newest = MIN(offered, VK_HEADER_VERSION_COMPLETE);
    instance->api_version = newest - VK_API_VERSION_PATCH(newest);
    VkResult result = create(instance, validate, extensions);
    if (validate && result == VK_ERROR_LAYER_NOT_PRESENT)
        return error_set(error, "--validate needs " VALIDATION_LAYER "; " INSTALL_VALIDATION);
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        vulkan_fail(result, "vkCreateInstance");
    if (result != VK_SUCCESS)
        return error_set(error, "Vulkan did not start: %s; %s", vulkan_result_text(result),
                         result == VK_ERROR_INCOMPATIBLE_DRIVER ? INSTALL_A_DRIVER
                                                                : "VK_LOADER_DEBUG=all shows why");
    volkLoadInstanceOnly(instance->handle);
    if (validate) {
        VkDebugUtilsMessengerCreateInfoEXT info = {
            STYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT),
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = on_message,
        };
        VK_CHECK(vkCreateDebugUtilsMessengerEXT(instance->handle, &info, NULL, &instance->messenger));
    }
    return true;
}

// The driver's own manifest may hold a path that leads to another build, once its folder has been moved.
static char *write_manifest(const char *library, Error *error) {
    if (!library_function(library, "vk_icdGetInstanceProcAddr")) {
        error_format(error, "cannot load the driver: %s", library_failure());
        return NULL;
    }
    cJSON *json = cJSON_CreateObject(), *driver = json_put(json, "ICD", cJSON_CreateObject());
    json_put(json, "file_format_version", json_text("1.0.0"));
    json_put(driver, "library_path", cJSON_CreateString(library));
    json_put(driver, "api_version", json_text("1.3.0"));
    char *text = cJSON_PrintUnformatted(json), *path = temporary_json_file(text, error);
    cJSON_free(text);
    cJSON_Delete(json);
    return path;
}

bool instance_init(Instance *instance, InstanceRequest request, Error *error) {
    if (!request.driver)
        return start(instance, request.validate, request.extensions, error);
    char *manifest = write_manifest(request.driver, error);
    if (!manifest)
        return false;
    system_set_variable("VK_DRIVER_FILES", manifest);
    bool started = start(instance, request.validate, request.extensions, error);
    remove(manifest);
    free(manifest);
    return started;
}

void instance_finish(Instance *instance) {
    if (instance->messenger)
        vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    vkDestroyInstance(instance->handle, NULL);
}
