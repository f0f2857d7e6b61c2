// The techniques of one case: choosing them, and calling their hooks.
#pragma once

#include "render/technique.h"

typedef void DrawLoop(Recorder *recorder, const Draw *first, const Draw *end, const LoopSteps *steps);

// How the parts of one method are drawn.
typedef struct {
    const DrawTechnique *technique; // NULL unless a group has that method.
    uint32_t slot;                  // In `all`.
    LoopSteps steps;
    DrawLoop *loop; // Call it with those.
} DrawPath;

typedef struct {
    const PassTechnique *pass;
    const VertexTechnique *vertices;
    const ConstantsTechnique *constants;
    const DrawTechnique *draw; // The leading method's.
    const MaterialTechnique *material;
    const StateTechnique *state;
    const ProgramTechnique *program;
    const Technique *all[MOST_TECHNIQUES]; // The same by Axis, and then the other methods'.
    void *states[MOST_TECHNIQUES];
    uint32_t count;
    DrawPath paths[METHOD_COUNT];
} Techniques;

// For a resolved case. Nothing is created yet.
Techniques techniques_choose(const Case *spec);

// Calls a hook of each technique that has it. `slot` is in scope for the arguments.
#define TECHNIQUES_CALL(techniques, hook, ...)                                                               \
    for (uint32_t slot = 0; slot < (techniques)->count; slot++)                                              \
    (techniques)->all[slot]->hook ? (techniques)->all[slot]->hook(__VA_ARGS__) : (void)0
