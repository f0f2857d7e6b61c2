// Follows the vkCmd calls that decide what a command buffer draws.
#pragma once

#include "import/buffer_table.h"

typedef struct {
    const cJSON *args;
    CommandBuffer *buffer; // An open one.
    PipelineTable *pipelines;
    BufferTable *buffers;
} CapturedCommand;

typedef struct {
    const char *name; // Without a number or the capitals of an extension at its end.
    void (*follow)(const CapturedCommand *command);
} CommandRow;

extern const CommandRow command_rows[];
extern const size_t command_row_count;
