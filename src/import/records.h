// Splits the text that gfxrecon-convert writes into its records: JSON Lines, which are streamed, or one
// indented array, which is held in memory.
#pragma once

#include "base/error.h"

#include <cJSON.h>
#include <stddef.h>
#include <stdio.h>

enum { LIMIT_RECORD_BYTES = 64 << 20, LIMIT_ARRAY_BYTES = 256 << 20 };

// What a binary capture starts with.
#define GFXR_MAGIC "GFXR"

// Start with the first three members set, and the rest zeroed.
typedef struct {
    FILE *stream;
    // Offered a call's name and the rest of its line. True if it took all that it needs, so that the call is
    // not parsed. Not every call is offered.
    bool (*skim)(void *context, const char *name, const char *rest);
    void *context;

    bool cut_off; // The text ended inside a record, or the converter said that its input did.
    char *text;
    size_t at, size, room;
    size_t lines; // Streamed so far.
    bool started, drained, in_memory, array_open;
} Records;

// Gives the next record, to be released with cJSON_Delete(), or NULL at the end.
bool records_next(Records *records, cJSON **record, Error *error);
void records_finish(Records *records);
