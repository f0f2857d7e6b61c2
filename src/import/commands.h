// Follows the vkCmd calls that decide what a command buffer draws.
#pragma once

#include "import/buffer_table.h"
#include "import/set_table.h"

typedef struct {
    const cJSON *args;
    CommandBuffer *buffer; // An open one.
    PipelineTable *pipelines;
    BufferTable *buffers;
    SetTable *sets;
} CapturedCommand;

typedef struct {
    const char *name; // Its stem (options/other_calls.h).
    void (*follow)(const CapturedCommand *command);
} CommandRow;

extern const CommandRow command_rows[];
extern const size_t command_row_count;

// Whether a function binds or draws, and has no row.
bool command_is_not_understood(const char *name);
