// The techniques are headers, compiled here, so that the draw loop can inline their steps.
#include "render/techniques.h"

#include "render/draw_loop.h"

#include "techniques.inc"

// The combinations whose steps are inlined: LOOP(vertices, state, program, material, constants, draw), each
// without its prefix. A row also serves other techniques with the same steps, as `storage` does `static`. Any
// further combination works too, but pays a call for each step.
#define INLINED_LOOPS(LOOP)                                                                                  \
    LOOP(input, baked, pipelines, sets, ring, direct)                                                        \
    LOOP(input, baked, pipelines, sets, map, direct)                                                         \
    LOOP(input, baked, pipelines, sets, push, direct)                                                        \
    LOOP(input, baked, pipelines, sets, address, direct)                                                     \
    LOOP(input, baked, pipelines, sets, storage, direct)                                                     \
    LOOP(input, baked, pipelines, sets, storage, multi)                                                      \
    LOOP(input, baked, pipelines, sets, storage, indirect)                                                   \
    LOOP(input, baked, pipelines, sets, ring, indirect_single)                                               \
    LOOP(input, baked, pipelines, sets, storage, indirect_single)                                            \
    LOOP(input, baked, pipelines, sets, storage, gpu)                                                        \
    LOOP(input, baked, pipelines, sets, storage, generated)                                                  \
    LOOP(input, baked, pipelines, update, ring, direct)                                                      \
    LOOP(input, baked, pipelines, update, push, direct)                                                      \
    LOOP(input, baked, pipelines, template, ring, direct)                                                    \
    LOOP(input, baked, pipelines, template, push, direct)                                                    \
    LOOP(input, baked, pipelines, push, ring, direct)                                                        \
    LOOP(input, baked, pipelines, push, push, direct)                                                        \
    LOOP(input, baked, pipelines, buffer, address, direct)                                                   \
    LOOP(input, baked, pipelines, buffer, push, direct)                                                      \
    LOOP(input, baked, pipelines, heap, address, direct)                                                     \
    LOOP(input, baked, pipelines, heap, push, direct)                                                        \
    LOOP(input, dynamic, pipelines, sets, ring, direct)                                                      \
    LOOP(input, dynamic, objects, sets, ring, direct)                                                        \
    LOOP(input, dynamic, objects, update, ring, direct)                                                      \
    LOOP(input, dynamic, objects, template, ring, direct)                                                    \
    LOOP(input, dynamic, objects, push, ring, direct)                                                        \
    LOOP(input, dynamic, objects, buffer, address, direct)                                                   \
    LOOP(input, dynamic, objects, heap, address, direct)                                                     \
    LOOP(input, baked, pipelines, update, storage, direct)                                                   \
    LOOP(input, baked, pipelines, template, storage, direct)                                                 \
    LOOP(input, baked, pipelines, push, storage, direct)                                                     \
    LOOP(input, baked, pipelines, buffer, storage, direct)                                                   \
    LOOP(input, baked, pipelines, heap, storage, direct)                                                     \
    LOOP(input, dynamic, objects, sets, storage, direct)                                                     \
    LOOP(pulled, baked, pipelines, sets, ring, direct)                                                       \
    LOOP(meshlets, baked, pipelines, sets, ring, direct)

ALWAYS_INLINE LoopSteps steps_of(const VertexTechnique *vertices, const StateTechnique *state,
                                 const ProgramTechnique *program, const MaterialTechnique *material,
                                 const ConstantsTechnique *constants, const DrawTechnique *draw) {
    return (LoopSteps){
        .bind_mesh = vertices->bind,
        .set_state = state->set,
        .bind_program = state->set ? program->bind_if_other : program->bind,
        .bind_material = material->bind,
        .deliver = constants->deliver,
        .draw = draw->draw,
        .has_meshlets = vertices->has_meshlets,
        .pushes_data = material->pushes_data,
        .unbinds_program = draw->unbinds_program,
    };
}

#define ROW_STEPS(v, s, p, m, c, d)                                                                          \
    steps_of(&vertices_##v, &state_##s, &program_##p, &material_##m, &constants_##c, &draw_##d)
#define ROW_LOOP(v, s, p, m, c, d) loop_##v##_##s##_##p##_##m##_##c##_##d

#define DEFINE_LOOP(...)                                                                                     \
    __attribute__((flatten)) static void ROW_LOOP(__VA_ARGS__)(                                              \
        Recorder * recorder, const Draw *first, const Draw *end, const LoopSteps *steps UNUSED) {            \
        loop_record(recorder, first, end, ROW_STEPS(__VA_ARGS__));                                           \
    }
INLINED_LOOPS(DEFINE_LOOP)

static void loop_of_any_steps(Recorder *recorder, const Draw *first, const Draw *end,
                              const LoopSteps *steps) {
    loop_record(recorder, first, end, *steps);
}

static bool steps_serve(LoopSteps inlined, const LoopSteps *wanted) {
    return inlined.bind_mesh == wanted->bind_mesh && inlined.set_state == wanted->set_state &&
           inlined.bind_program == wanted->bind_program &&
           (inlined.bind_material == wanted->bind_material || !wanted->bind_material) &&
           inlined.deliver == wanted->deliver && inlined.draw == wanted->draw &&
           inlined.has_meshlets == wanted->has_meshlets && inlined.pushes_data == wanted->pushes_data;
}

static DrawLoop *loop_for(const LoopSteps *steps) {
#define TRY_LOOP(...)                                                                                        \
    if (steps_serve(ROW_STEPS(__VA_ARGS__), steps))                                                          \
        return ROW_LOOP(__VA_ARGS__);
    INLINED_LOOPS(TRY_LOOP)
    return loop_of_any_steps;
}

#define TECHNIQUE_ADDRESS(value, name, technique, traits) [value] = &(technique),
#define CHOOSE(Type, LIST, field) ((const Type *const[]){LIST(TECHNIQUE_ADDRESS)})[options->field]

// `options` are those of a group.
static void add_path(Techniques *chosen, const Options *options) {
    DrawPath *path = &chosen->paths[options->method];
    if (path->technique)
        return;
    path->technique = CHOOSE(DrawTechnique, METHODS, method);
    path->slot = path->technique == chosen->draw ? AXIS_DRAW : chosen->count++;
    chosen->all[path->slot] = &path->technique->base;
    path->steps = steps_of(chosen->vertices, chosen->state, chosen->program, chosen->material,
                           chosen->constants, path->technique);
    path->loop = loop_for(&path->steps);
}

Techniques techniques_choose(const Case *spec) {
    const Options *options = &spec->options;
    Techniques chosen = {
        .count = AXIS_COUNT,
        .pass = CHOOSE(PassTechnique, RENDERING_WAYS, rendering),
        .vertices = CHOOSE(VertexTechnique, VERTEX_PATHS, vertex_path),
        .constants = CHOOSE(ConstantsTechnique, CONSTANTS_WAYS, constants),
        .draw = CHOOSE(DrawTechnique, METHODS, method),
        .material = CHOOSE(MaterialTechnique, DESCRIPTOR_WAYS, descriptors),
        .state = CHOOSE(StateTechnique, STATE_WAYS, dynamic_state),
        .program = CHOOSE(ProgramTechnique, PROGRAM_KINDS, programs),
    };
    if (options->bindless && chosen.material->bindless)
        chosen.material = chosen.material->bindless;
    chosen.all[AXIS_PASS] = &chosen.pass->base;
    chosen.all[AXIS_VERTICES] = &chosen.vertices->base;
    chosen.all[AXIS_CONSTANTS] = &chosen.constants->base;
    chosen.all[AXIS_DRAW] = &chosen.draw->base;
    chosen.all[AXIS_MATERIAL] = &chosen.material->base;
    chosen.all[AXIS_STATE] = &chosen.state->base;
    chosen.all[AXIS_PROGRAM] = &chosen.program->base;
    for (uint32_t i = 0; i < spec->group_count; i++)
        add_path(&chosen, &spec->groups[i].options);
    return chosen;
}
