// Work outside the measured frames: uploads, read-backs and layout changes, through one staging buffer.
#pragma once

#include "gpu/scope.h"

typedef struct {
    Scope scope, staging_scope;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    bool recording;
    Buffer staging;
    VkDeviceSize staged;
    void (*alive)(void); // Called for each upload, since a scene may have thousands.
} Transfer;

void transfer_init(Transfer *transfer, const Device *device, void (*alive)(void));
void transfer_finish(Transfer *transfer);

// The command buffer, ready for recording.
VkCommandBuffer transfer_commands(Transfer *transfer);
// Room in `staging`, as an offset that suits any copy. It may flush first, so call it before recording.
VkDeviceSize transfer_reserve(Transfer *transfer, VkDeviceSize bytes);
void transfer_to_buffer(Transfer *transfer, Buffer destination, VkDeviceSize offset, const void *bytes,
                        size_t size);
// Submits and waits. All later work, and the host, then see what was written.
void transfer_flush(Transfer *transfer);
