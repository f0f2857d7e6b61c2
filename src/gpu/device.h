// The logical device and its one queue.
#pragma once

#include "gpu/adapter.h"

typedef struct {
    Adapter adapter;
    FeatureSet features; // Those that are enabled.
    VkDevice handle;
    VkQueue queue;
} Device;

// Enables those of the wanted features that the adapter has.
void device_init(Device *device, const Adapter *adapter, FeatureSet wanted);
void device_finish(Device *device);
