// The environment variables that steer Vulkan's loader, layers and drivers.
#pragma once

typedef enum {
    STEERING_NONE,
    STEERING_MAYBE, // Only its prefix says so. Other programs use the same prefixes, also for secrets.
    STEERING_KNOWN, // Its exact name is in its maker's documentation or source.
} Steering;

Steering steering_of(const char *name);
