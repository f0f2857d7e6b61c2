// The logical device and its one queue, with every feature of Adapter's that is there turned on.
#pragma once

#include "gpu/adapter.h"

typedef struct {
    Adapter adapter;
    VkDevice handle;
    VkQueue queue;
} Device;

void device_init(Device *device, const Adapter *adapter, bool presents);
void device_finish(Device *device);
