// An open Vulkan device, with its instance. An unexpected failure is fatal().
#pragma once

#include "gpu/transfer.h"

typedef struct {
    Instance instance;
    Device device;
    Transfer transfer;
    void (*alive)(void);
    uint32_t peers; // As in GpuRequest.
} Gpu;

typedef struct {
    const char *device; // As for adapters_pick().
    bool validate;
    FeatureSet features;                  // To enable, where the device has them.
    const char *const *window_extensions; // Ends with NULL; NULL for a device that never presents.
    void (*alive)(void);                  // Called now and then during long set-up work.
    uint32_t peers; // Other processes that hold a case of the same size at the same time.
    const char
        *stub_driver; // A library to use in place of the system's drivers, and only for a stub; or NULL.
} GpuRequest;

// Fills a growable array (base/containers.h).
bool gpu_list(DeviceInfo **devices, Error *error);

// EXIT_DONE; EXIT_NOTHING_RAN if there is no device; EXIT_BAD_INPUT if the request picks none of them.
ExitCode gpu_open(Gpu **opened, GpuRequest request, Error *error);
// False if validation had something to say.
bool gpu_close(Gpu *gpu, Error *error);

const DeviceInfo *gpu_info(const Gpu *gpu);

// False, with the first of them, if validation has sent messages since the last call.
bool gpu_was_valid(Error *error);
