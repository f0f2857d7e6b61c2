// What a command buffer held when it was submitted or executed. It is shared by count, and never changes once
// it is shared, so a frame keeps what it drew whatever happens to the buffer afterwards.
#pragma once

#include "import/call.h"

#include <stddef.h>

typedef enum {
    TALLY_DRAW_CALLS,
    TALLY_PIPELINE_BINDS,
    TALLY_SET_BINDS,
    TALLY_PASSES, // Subpasses too.
    TALLY_SUBPASSES,
    TALLY_RENDERINGS,      // Passes of dynamic rendering.
    TALLY_END_MARKS,       // Labels that end a frame.
    TALLY_MISSING_BUFFERS, // Command buffers whose commands are not in the capture.
    TALLY_BUFFERS,         // Command buffers that draw.
    TALLY_STEPS,
    TALLY_TEMPLATE_PUSHES, // Of descriptors.
    TALLY_HIDDEN_PUSHES,   // Those of them whose descriptors are not shown.
    TALLY_IMAGE_PUSHES,
    TALLY_PUSHES,         // Of any descriptors.
    TALLY_MATERIAL_SETS,  // Binds of sets without dynamic offsets.
    TALLY_BUFFER_OFFSETS, // Binds in a descriptor buffer.
    TALLY_WRITTEN_SETS,
    TALLY_TEMPLATE_WRITES, // Those of them that a template wrote.
    TALLY_HIDDEN_WRITES,   // Those of these whose descriptors are not shown.
    TALLY_MULTI_CALLS,     // With several ranges.
    TALLY_EMPTY_DRAWS,     // Not kept.
    // The rest count kept draws.
    TALLY_DRAWS,
    TALLY_INSTANCES,
    TALLY_TRIANGLES,
    TALLY_JOINED,  // Ranges of a multi-draw after its first.
    TALLY_UNSIZED, // Indirect and mesh draws.
    TALLY_INDIRECT,
    TALLY_DYNAMIC_STATE, // Commands set their blend or depth state.
    TALLY_SHADER_OBJECTS,
    TALLY_NOT_TRIANGLES,
    TALLY_UNDESCRIBED,
    TALLY_AFTER_PUSH,   // Push constants came just before.
    TALLY_AFTER_OFFSET, // Likewise a dynamic offset or pushed buffers.
    TALLY_AFTER_BINDS,  // Likewise both a pipeline and a descriptor set.
    TALLY_AFTER_REPEAT, // Likewise a pipeline or vertex buffer that was bound already.
    TALLY_NEW_MESH,     // Not the mesh of the draw before.
    TALLY_NEW_BUFFER,   // Nor its vertex buffer.
    TALLY_COUNT,
} TallyKind;

// Counts stop at UINT32_MAX.
typedef struct {
    uint32_t of[TALLY_COUNT];
} Tally;

void tally_add(Tally *tally, TallyKind kind, uint32_t count);
void tally_merge(Tally *tally, const Tally *more);

// How often each Vulkan function was called: a growable array (base/containers.h), by its number in the
// capture (import/call_names.h).
void call_counts_add(uint32_t **counts, uint32_t function, uint32_t times);
void call_counts_merge(uint32_t **counts, const uint32_t *more);

typedef struct {
    uint64_t pipeline, shaders, material, mesh; // Digests.
    uint32_t triangles, instances;
    uint8_t blend;       // A Blend.
    uint8_t sample_bits; // The logarithm of its samples.
    bool depth_test, depth_write, joins;
} CapturedDraw;

typedef struct Recording Recording;

typedef struct {
    enum { STEP_DRAW, STEP_PASS, STEP_EXECUTE } kind;
    union {
        CapturedDraw draw;
        struct {
            uint32_t width, height; // Zero for a subpass.
        } pass;
        Recording *executed;
    };
} RecordedStep;

// No frame with more steps fits a scene, so no more are kept.
enum { LIMIT_STEPS = 2000000, LIMIT_NESTING = 32 };

struct Recording {
    RecordedStep *steps; // A growable array (base/containers.h).
    Tally tally;         // With what it executes.
    uint32_t *calls;     // Likewise.
    size_t references;
    uint32_t nesting;
    uint64_t uses; // Times that it was submitted or executed.
    Handle pool;
    uint64_t thread; // 0 if the capture does not say.
};

Recording *recording_create(Handle pool, uint64_t thread);
Recording *recording_share(Recording *recording);
// Takes NULL too.
void recording_release(Recording *recording);
// Shares what the step executes.
void recording_add(Recording *recording, RecordedStep step);
