// Linux's kernel interface for GPUs.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether Mesa's drm-shim, which executes nothing, answers for this render node in place of the kernel.
bool drm_node_is_shim(int64_t minor);
