// What the descriptor sets of a capture hold.
#pragma once

#include "import/pooled_table.h"
#include "import/recording.h"

// A zeroed one is empty.
typedef struct {
    PooledTable sets;
    uint64_t submissions; // So far; the caller counts them.
} SetTable;

// Each takes the arguments of the Vulkan call. Those that write count the sets in `tally`.
void set_table_allocate(SetTable *table, const cJSON *args);
void set_table_free(SetTable *table, const cJSON *args);
void set_table_empty_pool(SetTable *table, const cJSON *args);
void set_table_update(SetTable *table, const cJSON *args, Tally *tally);
void set_table_update_by_template(SetTable *table, const cJSON *args, Tally *tally);
void set_table_finish(SetTable *table);

// The same for sets that are known to hold the same. Buffers with dynamic offsets are per-object data, and do
// not count.
uint64_t set_table_contents(SetTable *table, Handle set);

// Version 0.9 of the converter shows a template's data as a structure that it is not.
static inline bool template_data_is_hidden(const cJSON *data) {
    return !data || !data->child || call_member(data, "sType");
}
