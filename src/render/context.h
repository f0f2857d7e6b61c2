// What the techniques of one case work with. `frame` is always the number of a frame in flight.
#pragma once

#include "draw/queue.h"
#include "render/resources.h"

// What SET_FRAME holds for one frame in flight.
typedef struct {
    Buffer buffers[MOST_BINDINGS]; // By binding. A technique puts its own there as it is created.
    VkDescriptorSet set;
} FrameBindings;

typedef struct {
    const Device *device;
    Resources *resources;
    Scope *scope; // Lasts as long as the case.
    ThreadPool *threads;
    const Options *options;
    const Scene *scene;
    const DrawQueue *queue;
    CaseLayouts layouts;
    // What any kind of draw needs to know of each mesh. The technique of the vertices sets it.
    const VkMultiDrawIndexedInfoEXT *meshes;
    FrameBindings frames[LIMIT_FRAMES_IN_FLIGHT];
} RenderContext;

// The buffers that no technique makes: the camera, the instance list, and the counter of the order view.
void context_create_buffers(RenderContext *context);
// Once the techniques have added theirs.
void context_create_sets(RenderContext *context);

// Before the techniques adapt it. `surface` is NULL for a pipeline that covers the screen.
PipelineKey context_pipeline_key(const RenderContext *context, PipelineKind kind, const Surface *surface);
// The same for a key's pipeline number.
PipelineKey context_program_key(const RenderContext *context, uint32_t number);

// Each thread's first draw of the frame's list. With `thread` one past the last, the list's length.
uint32_t context_first_draw(const RenderContext *context, uint32_t thread);
