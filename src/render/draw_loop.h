// The loop that dcbench measures: whatever it adds to a draw is an error in the answer. It has no lock,
// allocation, clock read or option test. render/techniques.c compiles it once for each set of inlined steps.
#pragma once

#include "render/recorder.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// `changed` has the bits in which the key differs from what is bound; `stale` those that need a bind.
ALWAYS_INLINE void loop_bind_state(const Loop *loop, LoopSteps steps, StateKey key, StateKey changed,
                                   StateKey stale) {
    Recorder *recorder = loop->recorder;
    if (stale & KEY_PIPELINE) {
        if (steps.set_state)
            steps.set_state(loop, key);
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): shader objects always come with dynamic state.
        steps.bind_program(loop, key);
        if (__builtin_expect((changed & (KEY_BLEND | KEY_DEPTH)) != 0, 0)) {
            recorder->counts[COUNT_BLEND_CHANGES] += (changed & KEY_BLEND) != 0;
            recorder->counts[COUNT_DEPTH_CHANGES] += (changed & KEY_DEPTH) != 0;
        }
    }
    if (stale & KEY_MATERIAL)
        steps.bind_material(loop, key);
    if (__builtin_expect((stale & KEY_MESH) != 0, 0) && steps.bind_mesh)
        steps.bind_mesh(loop, key);
}

ALWAYS_INLINE Loop loop_start(Recorder *recorder, LoopSteps steps) {
    const RenderContext *context = recorder->context;
    Loop loop = {
        .delivers = steps.deliver,
        .has_meshlets = steps.has_meshlets,
        .pushes_data = steps.pushes_data,
        .recorder = recorder,
        .commands = recorder->commands,
        .layout = context->layouts.objects,
        .meshes = context->meshes,
        .constant_bytes = context->scene->constant_bytes,
        .state_mask = context->queue->state_mask,
    };
#pragma GCC unroll AXIS_COUNT
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        loop.states[axis] = recorder->states[axis];
    return loop;
}

// Records a part of the frame's list, which is not empty.
ALWAYS_INLINE void loop_record(Recorder *recorder, const Draw *draw, const Draw *end, LoopSteps steps) {
    const Loop loop = loop_start(recorder, steps);
    const char *const constants = recorder->context->scene->constants;
    const StateKey always_stale = recorder->context->options->rebind ? loop.state_mask | KEY_MESH : 0;
    StateKey bound = recorder->bound;
    if (bound == NOTHING_BOUND || bound == SCREEN_BOUND) {
        // Whatever is unknown counts as the opposite of the first draw's. The mesh is bound here.
        bound &= ~draw->key ^ KEY_MESH;
        recorder->bound_program = recorder->bound_state = NULL;
        if (!always_stale && steps.bind_mesh)
            steps.bind_mesh(&loop, draw->key);
    }
    // Counted as one call each, so that only a step that merges draws pays for the count.
    recorder->counts[COUNT_DRAW_CALLS] += (uint64_t)(end - draw);
    do {
        StateKey key = draw->key, changed = key ^ bound, stale = (changed & loop.state_mask) | always_stale;
        bound = key;
        if (steps.set_state && always_stale)
            recorder->bound_program = recorder->bound_state = NULL;
        if (stale)
            loop_bind_state(&loop, steps, key, changed, stale);
        if (steps.deliver)
            steps.deliver(&loop, constants + (size_t)draw->object * loop.constant_bytes);
        const Draw *next = steps.draw(&loop, draw, end);
        if (next != draw + 1)
            recorder->counts[COUNT_DRAW_CALLS] -= (uint64_t)(next - draw - 1);
        if (steps.unbinds_program && draw_is_bucket(draw)) {
            bound |= KEY_PIPELINE;
            recorder->bound_program = NULL;
        }
        draw = next;
    } while (draw < end);
    recorder->bound = bound;
}
