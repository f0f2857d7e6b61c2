// Each draw's constants are push constants.
#pragma once

#include "render/technique.h"

static void pushed_demand(Demands *demands) {
    demands->push_bytes += demands->options->constant_bytes;
}

static void pushed_describe(ShaderInterface *interface, const Scene *scene) {
    interface->push_bytes += scene->constant_bytes;
    interface_add_variant(interface, "PUSH");
}

static inline void pushed_deliver(const Loop *loop, const char *constants) {
    loop_push_constants(loop, constants, loop->constant_bytes);
}

static const ConstantsTechnique constants_push = {
    {.demand = pushed_demand, .describe = pushed_describe},
    .deliver = pushed_deliver,
};
