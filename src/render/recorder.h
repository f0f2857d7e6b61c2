// One thread's state while it records, and what the steps of the draw loop see of it.
#pragma once

#include "render/context.h"
#include "result/sample.h"

#include <stdalign.h>

// A case has one technique on each axis. They are created in this order, and then any further methods of its
// groups.
typedef enum {
    AXIS_PASS,
    AXIS_VERTICES,
    AXIS_CONSTANTS,
    AXIS_DRAW,
    AXIS_MATERIAL,
    AXIS_STATE,
    AXIS_PROGRAM,
    AXIS_COUNT
} Axis;

enum { MOST_TECHNIQUES = AXIS_COUNT + METHOD_COUNT };

// No draw has either key. The second is a pipeline that covers the screen: opaque, and without depth.
#define NOTHING_BOUND (~(StateKey)0)
#define SCREEN_BOUND (~(KEY_BLEND | KEY_DEPTH))

typedef struct {
    alignas(CACHE_LINE_BYTES) const RenderContext *context;
    uint32_t frame, thread;
    void *states[MOST_TECHNIQUES]; // Each technique's, for this thread and frame.
    VkCommandBuffer commands;
    VkCommandBuffer
        prologue; // Runs before all the frame's passes. Null unless the draw technique asks for it.
    bool in_shadow_view;
    StateKey bound; // NOTHING_BOUND in a new command buffer.
    // Only for techniques that skip what is set already: entries of their own tables, or NULL if unknown.
    const void *bound_program, *bound_state;
    uint64_t counts[COUNT_KINDS];
} Recorder;

// Its place among the recorders of all frames in flight and threads.
static inline uint32_t recorder_number(const Recorder *recorder) {
    return recorder->frame * recorder->context->options->threads + recorder->thread;
}

typedef struct Loop Loop;

// Binds the part of a key that is its axis's, and counts that.
typedef void BindStep(const Loop *loop, StateKey key);
// Gives the next draw one object's constants.
typedef void DeliverStep(const Loop *loop, const char *constants);
// The first instance is the draw's `object`, unless the loop `delivers`.
// Makes one call, which draws `first` and perhaps more before `end`. Gives the first draw that it did not
// take.
typedef const Draw *DrawStep(const Loop *loop, const Draw *first, const Draw *end);

typedef struct {
    BindStep *bind_mesh, *set_state, *bind_program, *bind_material;
    DeliverStep *deliver; // NULL where the shader finds an object by its instance index.
    DrawStep *draw;
    bool has_meshlets, pushes_data, unbinds_program; // As in their techniques.
} LoopSteps;

// Copies of what the steps need: the compiler would reload anything shared after each call to the driver.
struct Loop {
    Recorder *recorder;
    void *states[AXIS_COUNT];
    VkCommandBuffer commands;
    VkPipelineLayout layout;
    const VkMultiDrawIndexedInfoEXT *meshes;
    uint32_t constant_bytes;
    bool delivers; // Each draw is given its constants, and needs no instance index.
    bool has_meshlets, pushes_data;
    StateKey state_mask;
};

static inline bool loop_same_state(const Loop *loop, const Draw *one, const Draw *other) {
    return !((one->key ^ other->key) & loop->state_mask);
}

// Binds SET_FRAME, and with it SET_MATERIAL unless `material` is null.
static inline void recorder_bind_frame_sets(Recorder *recorder, VkPipelineLayout layout,
                                            VkDescriptorSet material) {
    VkDescriptorSet sets[] = {
        [SET_FRAME] = recorder->context->frames[recorder->frame].set, [SET_MATERIAL] = material};
    vkCmdBindDescriptorSets(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, material ? 2 : 1,
                            sets, 0, NULL);
    recorder->counts[COUNT_MATERIAL_BINDS] += material != VK_NULL_HANDLE;
}
