#include "result/device.h"

#include "options/word.h"

#include <string.h>

const char *const device_type_names[] = {"other",    "integrated", "discrete", "virtual",
                                         "software", "stub",       NULL};

bool device_same(const DeviceInfo *left, const DeviceInfo *right) {
    bool same = left->index == right->index && left->layer_count == right->layer_count &&
                !strcmp(left->name, right->name) && !strcmp(left->driver, right->driver) &&
                (!left->driver_id || !right->driver_id || left->driver_id == right->driver_id);
    for (uint32_t i = 0; same && i < left->layer_count; i++)
        same = !strcmp(left->layers[i], right->layers[i]);
    return same;
}

bool layer_is_costly(const char *name) {
    static const char *const choosers[] = {"VK_LAYER_MESA_device_select", "VK_LAYER_NV_optimus", NULL};
    return word_index(choosers, name) < 0;
}

bool device_has_costly_layer(const DeviceInfo *device) {
    for (uint32_t i = 0; i < device->layer_count; i++)
        if (layer_is_costly(device->layers[i]))
            return true;
    return false;
}

const DeviceInfo UNOPENED_DEVICE = {.name = "unknown device", .driver = "unknown driver"};
