// Each draw's constants are push constants.
#pragma once

#include "render/technique.h"

static void pushed_demand(Demands *demands) {
    DEMAND_LIMIT(demands, demands->options->constant_bytes, "bytes of push constants", maxPushConstantsSize);
}

static void pushed_describe(ShaderInterface *interface, const Scene *scene) {
    interface->push_bytes = scene->constant_bytes;
    interface_add_variant(interface, "PUSH");
}

static inline void pushed_deliver(const Loop *loop, const char *constants) {
    vkCmdPushConstants(loop->commands, loop->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, loop->constant_bytes,
                       constants);
}

static const ConstantsTechnique constants_push = {
    {.demand = pushed_demand, .describe = pushed_describe},
    .deliver = pushed_deliver,
};
