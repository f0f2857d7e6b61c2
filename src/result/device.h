#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DEVICE_OTHER,
    DEVICE_INTEGRATED,
    DEVICE_DISCRETE,
    DEVICE_VIRTUAL,
    DEVICE_SOFTWARE,
    DEVICE_STUB, // A GPU's driver over a kernel interface that executes nothing.
} DeviceType;

#define STUB_REASON "the device is a stub, which draws nothing"

enum { DEVICE_MAX_LAYERS = 16 };

// Plain data, so that it can cross a pipe.
typedef struct {
    uint32_t index; // In the loader's order; two devices may share a name.
    DeviceType type;
    char name[256];
    char driver[256]; // Name and version, as the driver gives them.
    char api[16];     // Such as "1.3.230".
    uint64_t
        driver_id; // A digest of the driver's UUIDs and version, which tells two builds apart. 0 if unknown.
    char uuid[40], pci[24]; // Empty if unknown. They identify one card, so no result stores them.
    char unusable[96];      // Why dcbench cannot draw on it; empty if it can.
    char passed_over[512];  // Of a device that was chosen by default: a sentence on each that could not be.
    uint32_t layer_count;
    char layers[DEVICE_MAX_LAYERS][96]; // Those that are active.
    char lacks[2048]; // One line for each thing that it cannot run: "method=multi: VK_EXT_multi_draw\n".
} DeviceInfo;

// Indexed by DeviceType; ends with NULL.
extern const char *const device_type_names[];

static inline bool device_is_hardware(const DeviceInfo *device) {
    return device->type != DEVICE_SOFTWARE && device->type != DEVICE_STUB;
}

// The same index, name, driver and layers. The driver's build counts where both know it.
bool device_same(const DeviceInfo *left, const DeviceInfo *right);
// False for the layers that drivers install to order the devices: they are not in the way of a draw.
bool layer_is_costly(const char *name);
bool device_has_costly_layer(const DeviceInfo *device);

// Stands for the device of cases that never got one.
extern const DeviceInfo UNOPENED_DEVICE;
