// What a file in calls/families/ defines: a row for each call, and the loop that repeats it.
#pragma once

#include "calls/programs.h"

#include <stdalign.h>

typedef struct Call Call;

// One thread's objects.
typedef struct {
    alignas(CACHE_LINE_BYTES) const Call *call;
    Fixtures *fixtures;
    Scope *scope; // Lasts as long as the case.
    VkDevice device;
    VkCommandBuffer commands;
    Program programs[2]; // A loop that changes something goes back and forth between two of it.
    void *own;           // Its family's.
} Caller;

typedef enum {
    PLACE_HOST,        // It needs no command buffer.
    PLACE_QUEUE,       // Nor does this, but it submits.
    PLACE_COMMANDS,    // In a command buffer, outside a render pass.
    PLACE_PASS,        // In a render pass that suits its program.
    PLACE_SECONDARIES, // In a render pass that takes only secondary command buffers.
} CallPlace;

struct Call {
    const char *label, *makes, *baseline; // As in a CallEntry.
    void (*repeat)(const Caller *caller, uint32_t repeats);
    CallPlace place;
    uint32_t repeats;    // In a batch, which has one command buffer.
    FeatureSet features; // Beyond those of its program.
    uint32_t triangles;  // In each repetition; 0 if the device cannot count them.

    // Any of these may be NULL.
    bool (*is_possible)(const Adapter *adapter, Error *reason); // Once the device has the features.
    void (*create)(Caller *caller);
    void (*refill)(const Caller *caller); // Before each batch and after the last; not timed.
    void (*start)(const Caller *caller);  // At the start of each batch, empty ones too.

    // For its family to read.
    ProgramKey program;
    uint32_t count, variant;
};

typedef struct {
    const Call *calls;
    size_t count;
} CallFamily;

#define PLAIN_DRAW "draw/indexed"
#define PLAIN_DISPATCH "compute/dispatch"

// Defines a loop. Its statements see `caller`, `commands`, the repetition `i`, and `side`, which alternates.
#define REPEAT(name, ...)                                                                                    \
    static void name(const Caller *caller, uint32_t repeats) {                                               \
        VkCommandBuffer commands __attribute__((unused)) = caller->commands;                                 \
        for (uint32_t i = 0; i < repeats; i++) {                                                             \
            const uint32_t side __attribute__((unused)) = i & 1;                                             \
            __VA_ARGS__;                                                                                     \
        }                                                                                                    \
    }

// The same, with the plain draw after the statements. Drivers put off most of a change's work until then.
#define REPEAT_AND_DRAW(name, ...) REPEAT(name, __VA_ARGS__; vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0))

// The start of a row whose loop is such a one.
#define DRAWS(row_label, calls, loop)                                                                        \
    .label = (row_label), .makes = calls ", vkCmdDrawIndexed", .baseline = PLAIN_DRAW, .repeat = (loop),     \
    .place = PLACE_PASS, .repeats = DRAWS_IN_A_BATCH, .triangles = 1

// The same for the plain dispatch.
#define REPEAT_AND_DISPATCH(name, ...) REPEAT(name, __VA_ARGS__; vkCmdDispatch(commands, 1, 1, 1))
#define COMPUTES(row_label, calls, loop)                                                                     \
    .label = (row_label), .makes = (calls), .repeat = (loop), .place = PLACE_COMMANDS,                       \
    .repeats = DISPATCHES_IN_A_BATCH
#define DISPATCHES(row_label, calls, loop)                                                                   \
    COMPUTES(row_label, calls ", vkCmdDispatch", loop), .baseline = PLAIN_DISPATCH

enum { DRAWS_IN_A_BATCH = 1024, DISPATCHES_IN_A_BATCH = 128 };

// Hooks that most families share. The first gives the caller its row's program.
void call_create_program(Caller *caller);
// Binds the vertex and index buffers.
void call_bind_geometry(const Caller *caller);
// Binds those, and the first program.
void call_bind_program(const Caller *caller);
// The same two for a compute pipeline and the set that it reads, of which `own` then has two.
void call_create_compute(Caller *caller);
void call_bind_compute(const Caller *caller);
