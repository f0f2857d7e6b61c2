// What a file in render/techniques/ defines: hooks, which are chosen once for a case. Any hook of a Technique
// may be NULL. docs/architecture.md has the recipe.
#pragma once

#include "render/demands.h"
#include "render/loop_calls.h"

#define UNUSED __attribute__((unused))

typedef struct {
    // What it needs.
    FeatureSet features;
    FeatureSet (*more_features)(const Options *options); // Those that only some combinations need.
    void (*demand)(Demands *demands);
    void (*describe)(ShaderInterface *interface, const Scene *scene);

    // What it creates, in the context's scope. It gives the `state` of the hooks below.
    void *(*create)(RenderContext *context);
    void (*adapt_pipeline)(const void *state, PipelineRequest *request);

    // What it prepares in each frame, once the list of draws is built. A frame that `replays` has the last
    // list, and is not recorded.
    void (*prepare)(void *state, const RenderContext *context, uint32_t frame, bool replays);

    // What it records. The first runs on each thread, and gives the technique's entry in the recorder's
    // `states`; without it, that is `state`.
    void *(*start_thread)(void *state, const Recorder *recorder);
    void (*before_passes)(Recorder *recorder);
    void (*before_secondaries)(Recorder *recorder); // In each primary command buffer that executes some.
    void (*before_draws)(Recorder *recorder);       // In each command buffer that draws.
    void (*before_objects)(
        Recorder *recorder); // After the backdrop or a shadow view, which have their own state.
} Technique;

typedef enum { PASS_OBJECTS, PASS_SHADOW, PASS_LIGHTING, PASS_SIDE } PassKind;

typedef struct {
    PassKind kind;
    uint32_t view;          // Of a shadow pass.
    bool is_first, is_last; // Of the passes that draw one view's objects.
    bool has_secondaries;
    bool resumes, suspends; // Only with TRAIT_SUSPENDS. The parts of a suspended pass agree in all else.
} PassUse;

typedef struct {
    Technique base;
    void (*begin)(const void *state, VkCommandBuffer commands, PassUse use);
    void (*next_subpass)(const void *state, VkCommandBuffer commands); // From the G-buffer to its lighting.
    void (*end)(const void *state, VkCommandBuffer commands, PassUse use);
    const VkCommandBufferInheritanceInfo *(*inheritance)(const void *state,
                                                         PassKind kind); // Objects or shadow.
    VkImageLayout (*gbuffer_layout)(const Options *options);             // While it is read.
    bool keeps_contents; // A pass that has secondary buffers must have its lighting in one too.
} PassTechnique;

typedef struct {
    Technique base;
    BindStep *bind; // NULL if there is nothing to bind.
    bool has_meshlets;
} VertexTechnique;

typedef struct {
    Technique base;
    BindStep *set; // NULL if the state is part of the program.
} StateTechnique;

// One of the two is null.
typedef struct {
    VkPipeline pipeline;
    VkShaderEXT shaders[MOST_STAGES]; // In the order that they run, with null for each that it lacks.
} ProgramHandles;

// A program is what a key's pipeline number stands for. `requests` has one for each.
typedef struct {
    Technique base;
    // Before the first frame. If they are `postponed`, only what an engine would do as it loads.
    void (*compile_all)(void *state, const RenderContext *context, const PipelineRequest *requests,
                        bool postponed);
    // One that was postponed, when a frame first needs it.
    void (*compile_one)(void *state, uint32_t number);
    ProgramHandles (*handles)(const void *state, uint32_t number);
    BindStep *bind;
    BindStep *bind_if_other; // For dynamic state, where two numbers may stand for one program.
} ProgramTechnique;

typedef struct MaterialTechnique {
    Technique base;
    // What takes its place with that option, if it cannot serve itself.
    const struct MaterialTechnique *bindless;
    // Adds to what the secondary command buffers with objects inherit. May be NULL.
    void (*inherit)(void *state, Scope *scope, VkCommandBufferInheritanceInfo *inheritance);
    BindStep *bind;   // NULL if materials are no state.
    bool pushes_data; // vkCmdPushDataEXT takes the place of push constants.
} MaterialTechnique;

typedef struct {
    Technique base;
    DeliverStep *deliver;
} ConstantsTechnique;

typedef struct {
    Technique base;
    DrawStep *draw;
    bool unbinds_program; // A call that draws a bucket leaves none bound.
    // Gives each thread a `prologue`, and records the last of it. The hooks `before_passes` record into the
    // first.
    void (*end_prologue)(Recorder *recorder);
    // Once they are compiled.
    void (*take_programs)(void *state, const RenderContext *context, const ProgramTechnique *program,
                          const void *program_state);
    // Asked once for each frame: whether its last commands will do. Those of an unusual frame never do.
    bool (*replays)(void *state, uint32_t frame, bool is_usual);
} DrawTechnique;
