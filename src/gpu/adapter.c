#include "gpu/adapter.h"

#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"
#include "platform/drm.h"

#include <stdio.h>
#include <string.h>

static bool find_queue(Adapter *adapter) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    // Vulkan promises such a family on any device that has graphics.
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & wanted) == wanted) {
            adapter->queue_family = i;
            adapter->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    return false;
}

// Each vendor packs driverVersion its own way, so it serves only where there is no text.
static void name_driver(DeviceInfo *info, const VkPhysicalDeviceDriverProperties *driver, uint32_t version) {
    char *text =
        *driver->driverInfo
            ? text_format("%s %s", driver->driverName, driver->driverInfo)
            : text_format("%s 0x%08x", *driver->driverName ? driver->driverName : "version", version);
    utf8_store(info->driver, sizeof info->driver, text);
    free(text);
}

// What Vulkan 1.0 can tell.
static void find_name(Adapter *adapter, const VkPhysicalDeviceProperties *core) {
    DeviceInfo *info = &adapter->info;
    info->type =
        core->deviceType <= VK_PHYSICAL_DEVICE_TYPE_CPU ? (DeviceType)core->deviceType : DEVICE_OTHER;
    utf8_store(info->name, sizeof info->name, core->deviceName);
    snprintf(info->api, sizeof info->api, "%u.%u.%u", VK_API_VERSION_MAJOR(core->apiVersion),
             VK_API_VERSION_MINOR(core->apiVersion), VK_API_VERSION_PATCH(core->apiVersion));
    name_driver(info, &(VkPhysicalDeviceDriverProperties){0}, core->driverVersion);
}

static void spell_uuid(const uint8_t bytes[VK_UUID_SIZE], char *text) {
    for (unsigned i = 0; i < VK_UUID_SIZE; i++)
        text += sprintf(text, i == 4 || i == 6 || i == 8 || i == 10 ? "-%02x" : "%02x", bytes[i]);
}

static void find_properties(Adapter *adapter, const VkExtensionProperties *extensions, uint32_t count) {
    VkPhysicalDeviceProperties2 all = {STYPE(PHYSICAL_DEVICE_PROPERTIES_2)};
    VkPhysicalDeviceMaintenance3Properties maintenance = {STYPE(PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES)};
    VkPhysicalDeviceIDProperties identity = {STYPE(PHYSICAL_DEVICE_ID_PROPERTIES)};
    VkPhysicalDeviceDriverProperties driver = {STYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES)};
    VkPhysicalDevicePCIBusInfoPropertiesEXT bus = {STYPE(PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT)};
    VkPhysicalDeviceDrmPropertiesEXT drm = {STYPE(PHYSICAL_DEVICE_DRM_PROPERTIES_EXT)};
    bool has_bus = vulkan_has_extension(extensions, count, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME);
    vulkan_chain_if(true, &all, &maintenance);
    vulkan_chain_if(true, &all, &identity);
    vulkan_chain_if(adapter->api_version >= VK_API_VERSION_1_2 ||
                        vulkan_has_extension(extensions, count, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME),
                    &all, &driver);
    vulkan_chain_if(has_bus, &all, &bus);
    vulkan_chain_if(vulkan_has_extension(extensions, count, VK_EXT_PHYSICAL_DEVICE_DRM_EXTENSION_NAME), &all,
                    &drm);
    vkGetPhysicalDeviceProperties2(adapter->handle, &all);
    const VkPhysicalDeviceProperties *core = &all.properties;
    adapter->limits = core->limits;
    adapter->largest_allocation = maintenance.maxMemoryAllocationSize;
    adapter->vendor_id = core->vendorID;
    adapter->driver_kind = driver.driverID;

    DeviceInfo *info = &adapter->info;
    if (drm.hasRender && drm_node_is_shim(drm.renderMinor))
        info->type = DEVICE_STUB;
    name_driver(info, &driver, core->driverVersion);
    // Mesa's drivers keep their driverUUID from build to build, but not that of the pipeline cache.
    info->driver_id = hash_bytes(identity.driverUUID, VK_UUID_SIZE,
                                 hash_bytes(core->pipelineCacheUUID, VK_UUID_SIZE, core->driverVersion));
    spell_uuid(identity.deviceUUID, info->uuid);
    if (has_bus)
        snprintf(info->pci, sizeof info->pci, "%04x:%02x:%02x.%x", bus.pciDomain, bus.pciBus & 0xff,
                 bus.pciDevice & 0xff, bus.pciFunction & 0xf);
}

// The loader answers with the instance's layers, implicit ones and those from the environment included.
static void find_layers(Adapter *adapter) {
    VkLayerProperties layers[DEVICE_MAX_LAYERS];
    DeviceInfo *info = &adapter->info;
    info->layer_count = DEVICE_MAX_LAYERS;
    VK_CHECK_LIST(vkEnumerateDeviceLayerProperties(adapter->handle, &info->layer_count, layers));
    for (uint32_t i = 0; i < info->layer_count; i++) {
        utf8_store(info->layers[i], sizeof info->layers[i], layers[i].layerName);
        if (!strcmp(layers[i].layerName, VALIDATION_LAYER))
            adapter->validation_release = VK_API_VERSION_PATCH(layers[i].specVersion);
    }
}

static void describe(Adapter *adapter, const Instance *instance) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter->handle, &properties);
    find_name(adapter, &properties);
    DeviceInfo *info = &adapter->info;
    if (properties.apiVersion < VK_API_VERSION_1_1)
        snprintf(info->unusable, sizeof info->unusable, "it has Vulkan %s, and dcbench needs 1.1", info->api);
    else if (!find_queue(adapter))
        utf8_store(info->unusable, sizeof info->unusable, "it has no graphics queue");
    if (*info->unusable)
        return;
    uint32_t count = 0;
    VK_CHECK(vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL));
    VkExtensionProperties *extensions = memory_alloc(count, sizeof *extensions);
    VK_CHECK(vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, extensions));
    adapter->api_version = MIN(properties.apiVersion, instance->api_version);
    find_layers(adapter);
    adapter->features = features_query(&(FeatureSource){adapter->handle, adapter->api_version, extensions,
                                                        count, .has_timestamps = adapter->timestamp_bits > 0,
                                                        adapter->validation_release});
    features_list_lacking(adapter->features, adapter->validation_release, info->lacks, sizeof info->lacks);
    find_properties(adapter, extensions, count);
    free(extensions);
    vkGetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);

    // Every device has one of these two.
    VkFormatProperties depth;
    vkGetPhysicalDeviceFormatProperties(adapter->handle, VK_FORMAT_D32_SFLOAT, &depth);
    bool has_float = depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    adapter->depth_format = has_float ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32;
}

bool adapters_list(const Instance *instance, Adapter **adapters, Error *error) {
    VkPhysicalDevice handles[MOST_ADAPTERS];
    uint32_t count = COUNT_OF(handles);
    *adapters = NULL;
    // This is how the loader says that no driver could list its devices.
    VkResult result = vkEnumeratePhysicalDevices(instance->handle, &count, handles);
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        return error_set(error,
                         "vkEnumeratePhysicalDevices: %s: no installed driver could list a device; "
                         "VK_LOADER_DEBUG=all shows what each of them did",
                         vulkan_result_text(result));
    vulkan_check(vulkan_ignore_incomplete(result), "vkEnumeratePhysicalDevices");
    bool any_usable = false;
    for (uint32_t i = 0; i < count; i++) {
        Adapter adapter = {.handle = handles[i], .info.index = i};
        describe(&adapter, instance);
        any_usable |= !*adapter.info.unusable;
        arrput(*adapters, adapter);
    }
    if (!count)
        return error_set(error, "no Vulkan device; " INSTALL_A_DRIVER);
    return any_usable ||
           error_set(error, "no device that dcbench can use: %s", adapters_passed_over(*adapters).text);
}

void adapter_properties(const Adapter *adapter, void *structure) {
    vkGetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){STYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = structure});
}

Error adapters_passed_over(const Adapter *adapters) {
    Error list = {""};
    for (const Adapter *adapter = adapters; adapter < adapters + arrlenu(adapters); adapter++)
        if (*adapter->info.unusable)
            error_format(&list, "%s%spassed over device %u, %s: %s", list.text, *list.text ? "; " : "",
                         adapter->info.index, adapter->info.name, adapter->info.unusable);
    return list;
}
