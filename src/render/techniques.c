// The techniques are headers, compiled here, so that the draw loop can inline their steps.
#include "render/techniques.h"

#include "render/draw_loop.h"

#include "techniques.inc"

// The combinations whose steps are inlined: LOOP(program, material, constants, draw). Each also serves other
// techniques with the same steps. Any further combination works too, but pays a call for each step.
#define INLINED_LOOPS(LOOP)                                                                                  \
    LOOP(program_pipelines, material_sets, constants_ring, draw_direct)                                      \
    LOOP(program_pipelines, material_sets, constants_map, draw_direct)                                       \
    LOOP(program_pipelines, material_sets, constants_push, draw_direct)                                      \
    LOOP(program_pipelines, material_sets, constants_storage, draw_direct)                                   \
    LOOP(program_pipelines, material_sets, constants_storage, draw_multi)                                    \
    LOOP(program_pipelines, material_sets, constants_storage, draw_indirect)                                 \
    LOOP(program_pipelines, material_sets, constants_ring, draw_indirect_single)                             \
    LOOP(program_pipelines, material_sets, constants_storage, draw_indirect_single)                          \
    LOOP(program_pipelines, material_sets, constants_storage, draw_gpu)

#define STEPS_OF(program, material, constants, method)                                                       \
    (LoopSteps) {                                                                                            \
        (program).bind, (material).bind, (constants).deliver, (method).draw                                  \
    }

#define DEFINE_LOOP(program, material, constants, method)                                                    \
    __attribute__((flatten)) static void loop_##program##_##material##_##constants##_##method(               \
        Recorder *recorder, const Draw *first, const Draw *end, const LoopSteps *steps UNUSED) {             \
        loop_record(recorder, first, end, STEPS_OF(program, material, constants, method));                   \
    }
INLINED_LOOPS(DEFINE_LOOP)

static void loop_of_any_steps(Recorder *recorder, const Draw *first, const Draw *end,
                              const LoopSteps *steps) {
    loop_record(recorder, first, end, *steps);
}

static bool steps_serve(LoopSteps inlined, const LoopSteps *wanted) {
    return inlined.bind_program == wanted->bind_program &&
           (inlined.bind_material == wanted->bind_material || !wanted->bind_material) &&
           inlined.deliver == wanted->deliver && inlined.draw == wanted->draw;
}

static DrawLoop *loop_for(const LoopSteps *steps) {
#define TRY_LOOP(program, material, constants, method)                                                       \
    if (steps_serve(STEPS_OF(program, material, constants, method), steps))                                  \
        return loop_##program##_##material##_##constants##_##method;
    INLINED_LOOPS(TRY_LOOP)
    return loop_of_any_steps;
}

Techniques techniques_choose(const Options *options) {
#define TECHNIQUE_ADDRESS(value, name, technique, traits) [value] = &(technique),
    static const ConstantsTechnique *const constants[] = {CONSTANTS_WAYS(TECHNIQUE_ADDRESS)};
    static const DrawTechnique *const methods[] = {METHODS(TECHNIQUE_ADDRESS)};
    Techniques chosen = {
        .pass = &pass_classic,
        .constants = constants[options->constants],
        .draw = methods[options->method],
        .material = options->bindless ? &material_bindless : &material_sets,
        .program = &program_pipelines,
    };
    chosen.all[AXIS_PASS] = &chosen.pass->base;
    chosen.all[AXIS_CONSTANTS] = &chosen.constants->base;
    chosen.all[AXIS_DRAW] = &chosen.draw->base;
    chosen.all[AXIS_MATERIAL] = &chosen.material->base;
    chosen.all[AXIS_PROGRAM] = &chosen.program->base;
    chosen.steps = STEPS_OF(*chosen.program, *chosen.material, *chosen.constants, *chosen.draw);
    chosen.loop = loop_for(&chosen.steps);
    return chosen;
}
