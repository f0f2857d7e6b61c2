// The command buffers of a capture, each with what it has bound and recorded so far.
#pragma once

#include "import/pipeline_table.h"
#include "import/pooled_table.h"
#include "import/recording.h"

typedef struct {
    CapturedPipeline pipeline;
    RenderState dynamic_state;
    uint64_t sets[LIMIT_BOUND_SETS]; // Digests of what they hold.
    uint32_t bound_sets;
    uint64_t stages[8]; // Shader objects.
    uint64_t vertices, indices;
    Handle vertex_buffer;

    struct {
        uint64_t mesh;
        Handle vertex_buffer;
    } last_draw;
    struct {
        bool pipeline, set, offset, push, repeat;
        bool same_call;
    } since_draw;
} Bindings;

typedef struct {
    Recording *recording; // NULL until it is begun, and after a reset.
    Handle pool;
    Bindings bound;
} CommandBuffer;

// A zeroed one is empty.
typedef struct {
    PooledTable buffers;
} BufferTable;

// Each takes the arguments of the Vulkan call.
void buffer_table_allocate(BufferTable *table, const cJSON *args);
void buffer_table_free(BufferTable *table, const cJSON *args);
void buffer_table_begin(BufferTable *table, const cJSON *args, uint64_t thread);
void buffer_table_reset(BufferTable *table, const cJSON *args);
void buffer_table_reset_pool(BufferTable *table, const cJSON *args);
void buffer_table_destroy_pool(BufferTable *table, const cJSON *args);
void buffer_table_finish(BufferTable *table);

// The buffer if it takes commands: it was begun, and has been neither submitted nor executed since.
CommandBuffer *buffer_table_open(BufferTable *table, Handle handle);
// Its recording, which is counted as used and then stays as it is; NULL if there is none.
Recording *buffer_table_use(BufferTable *table, Handle handle);
