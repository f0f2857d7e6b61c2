#include "import/buffer_table.h"

static CommandBuffer *find(BufferTable *table, Handle handle) {
    return pooled_table_find(&table->buffers, handle);
}

static void reset(void *object) {
    CommandBuffer *buffer = object;
    if (!buffer)
        return;
    recording_release(buffer->recording);
    *buffer = (CommandBuffer){.pool = buffer->pool};
}

static CommandBuffer *add(BufferTable *table, Handle handle, Handle pool) {
    static const PooledKind kind = {sizeof(CommandBuffer), reset};
    CommandBuffer *buffer = pooled_table_add(&table->buffers, &kind, handle, pool);
    buffer->pool = pool;
    return buffer;
}

void buffer_table_allocate(BufferTable *table, const cJSON *args) {
    Handle pool = call_number(call_member(args, "pAllocateInfo"), "commandPool");
    for (const cJSON *item = call_items(args, "pCommandBuffers"); item; item = item->next)
        add(table, call_value(item), pool);
}

void buffer_table_free(BufferTable *table, const cJSON *args) {
    for (const cJSON *item = call_items(args, "pCommandBuffers"); item; item = item->next)
        pooled_table_remove(&table->buffers, call_value(item));
}

void buffer_table_begin(BufferTable *table, const cJSON *args, uint64_t thread) {
    Handle handle = call_number(args, "commandBuffer");
    CommandBuffer *buffer = find(table, handle);
    if (!buffer)
        buffer = add(table, handle, 0);
    reset(buffer);
    buffer->recording = recording_create(buffer->pool, thread);
    buffer->bound.pipeline = (CapturedPipeline){.material_sets = UINT32_MAX};
}

void buffer_table_reset(BufferTable *table, const cJSON *args) {
    reset(find(table, call_number(args, "commandBuffer")));
}

void buffer_table_reset_pool(BufferTable *table, const cJSON *args) {
    pooled_table_reset_pool(&table->buffers, call_number(args, "commandPool"));
}

void buffer_table_destroy_pool(BufferTable *table, const cJSON *args) {
    pooled_table_remove_pool(&table->buffers, call_number(args, "commandPool"));
}

void buffer_table_finish(BufferTable *table) {
    pooled_table_finish(&table->buffers);
}

CommandBuffer *buffer_table_open(BufferTable *table, Handle handle) {
    CommandBuffer *buffer = find(table, handle);
    return buffer && buffer->recording && !buffer->recording->uses ? buffer : NULL;
}

Recording *buffer_table_use(BufferTable *table, Handle handle) {
    CommandBuffer *buffer = find(table, handle);
    if (!buffer || !buffer->recording)
        return NULL;
    buffer->recording->uses++;
    return buffer->recording;
}
