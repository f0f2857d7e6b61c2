// What a case asks of a device's limits and memory, added up before anything is created.
#pragma once

#include "gpu/adapter.h"
#include "scene/estimate.h"

typedef struct {
    const Adapter *adapter;
    const Options *options;
    SceneEstimate estimate;
    bool tessellates;
    uint32_t push_bytes;
    double device_bytes;
    Error exceeded; // The first demand that is not met; empty if there is none.
} Demands;

// `what` is the unit, as "pixels across"; `name` is Vulkan's for the limit.
void demands_limit(Demands *demands, double needed, double limit, const char *what, const char *name);
// For a member of VkPhysicalDeviceLimits.
#define DEMAND_LIMIT(demands, needed, what, member)                                                          \
    demands_limit(demands, needed, (demands)->adapter->limits.member, what, #member)

// For anything else that the case cannot do without.
#define DEMAND(demands, holds, ...)                                                                          \
    ((holds) || *(demands)->exceeded.text ? (void)0 : error_format(&(demands)->exceeded, __VA_ARGS__))

// Memory that has to be one allocation, of which there are so many copies.
void demands_allocation(Demands *demands, double bytes, uint32_t copies, const char *what);

// The most instances in all of a frame's views.
static inline uint32_t demands_instances(const Demands *demands) {
    return demands->options->draws * (1 + demands->options->shadows);
}

// The most draws in a frame's list.
static inline uint32_t demands_draws(const Demands *demands) {
    return demands_instances(demands) + (demands->options->prepass ? demands->options->draws : 0);
}
