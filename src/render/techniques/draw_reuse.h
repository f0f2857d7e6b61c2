// Each frame in flight is recorded once, with direct draws, and then submitted again and again.
#pragma once

#include "render/techniques/draw_direct.h"

static void *reuse_create(RenderContext *context) {
    return scope_alloc(context->scope, context->options->frames_in_flight, sizeof(bool));
}

static bool reuse_replays(void *state, uint32_t frame, bool is_usual) {
    bool *has_usual_commands = state, replays = is_usual && has_usual_commands[frame];
    has_usual_commands[frame] = is_usual;
    return replays;
}

static const DrawTechnique draw_reuse = {
    {.create = reuse_create}, .draw = direct_draw, .replays = reuse_replays};
