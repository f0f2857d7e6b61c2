// The CPU writes the arguments of each draw to a buffer, and makes one indirect call for each. That needs no
// multiDrawIndirect.
#pragma once

#include "render/techniques/draw_indirect.h"

// A draw that is given its constants has a first instance of 0.
static FeatureSet single_features(const Options *options) {
    return options_have(options, TRAIT_PER_DRAW) ? 0 : FEATURE(FIRST_INSTANCE);
}

static void *single_create(RenderContext *context) {
    return indirect_create_frames(context, METHOD_INDIRECT_SINGLE);
}

static inline const Draw *single_draw(const Loop *loop, const Draw *draw, const Draw *end UNUSED) {
    indirect_call(loop, loop->states[AXIS_DRAW], draw, 1);
    return draw + 1;
}

static const DrawTechnique draw_indirect_single = {
    {.more_features = single_features,
     .create = single_create,
     .prepare = indirect_prepare,
     .start_thread = indirect_start_thread},
    .draw = single_draw,
};
