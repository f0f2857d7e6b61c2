// Submitting to the queue, and waiting for it.
#pragma once

#include "gpu/device.h"

// A software device's threads may take the caller's core as soon as they have work. Gives the time that was
// not the submission's own.
uint64_t submission_send(const Device *device, const VkCommandBuffer *buffers, uint32_t count, VkFence fence);

// Waits for the fence, without a limit, and resets it. With `poll` the core stays awake. True if the fence
// was signalled already.
bool submission_await(const Device *device, VkFence fence, bool poll);
