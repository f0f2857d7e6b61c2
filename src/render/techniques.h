// The techniques of one case: choosing them, and calling their hooks.
#pragma once

#include "render/technique.h"

typedef void DrawLoop(Recorder *recorder, const Draw *first, const Draw *end, const LoopSteps *steps);

typedef struct {
    const PassTechnique *pass;
    const VertexTechnique *vertices;
    const ConstantsTechnique *constants;
    const DrawTechnique *draw;
    const MaterialTechnique *material;
    const StateTechnique *state;
    const ProgramTechnique *program;
    const Technique *all[AXIS_COUNT]; // The same.
    void *states[AXIS_COUNT];
    LoopSteps steps;
    DrawLoop *loop; // Call it with those.
} Techniques;

// For resolved options. Nothing is created yet.
Techniques techniques_choose(const Options *options);

// Calls a hook of each technique that has it. `axis` is in scope for the arguments.
#define TECHNIQUES_CALL(techniques, hook, ...)                                                               \
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)                                                           \
    (techniques)->all[axis]->hook ? (techniques)->all[axis]->hook(__VA_ARGS__) : (void)0
