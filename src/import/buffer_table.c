#include "import/buffer_table.h"

#include "base/containers.h"

static CommandBuffer *find(BufferTable *table, Handle handle) {
    return hmget(table->buffers, handle);
}

static void reset(CommandBuffer *buffer) {
    if (!buffer)
        return;
    recording_release(buffer->recording);
    *buffer = (CommandBuffer){.pool = buffer->pool};
}

static void forget(BufferTable *table, Handle handle) {
    CommandBuffer *buffer = find(table, handle);
    if (!buffer)
        return;
    ptrdiff_t pool = hmgeti(table->pools, buffer->pool);
    if (pool >= 0)
        (void)hmdel(table->pools[pool].value, handle);
    (void)hmdel(table->buffers, handle);
    reset(buffer);
    free(buffer);
}

static CommandBuffer *add(BufferTable *table, Handle handle, Handle pool) {
    forget(table, handle);
    CommandBuffer *buffer = memory_alloc(1, sizeof *buffer);
    buffer->pool = pool;
    hmput(table->buffers, handle, buffer);
    struct PoolMember *members = hmget(table->pools, pool), member = {handle};
    hmputs(members, member);
    hmput(table->pools, pool, members);
    return buffer;
}

void buffer_table_allocate(BufferTable *table, const cJSON *args) {
    Handle pool = call_number(call_member(args, "pAllocateInfo"), "commandPool");
    for (const cJSON *item = call_items(args, "pCommandBuffers"); item; item = item->next)
        add(table, call_value(item), pool);
}

void buffer_table_free(BufferTable *table, const cJSON *args) {
    for (const cJSON *item = call_items(args, "pCommandBuffers"); item; item = item->next)
        forget(table, call_value(item));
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
    Handle pool = call_number(args, "commandPool");
    struct PoolMember *members = hmget(table->pools, pool);
    for (size_t i = 0; i < hmlenu(members); i++)
        reset(find(table, members[i].key));
}

static void destroy_pool(BufferTable *table, Handle pool) {
    struct PoolMember *members = hmget(table->pools, pool);
    (void)hmdel(table->pools, pool);
    for (size_t i = 0; i < hmlenu(members); i++)
        forget(table, members[i].key);
    hmfree(members);
}

void buffer_table_destroy_pool(BufferTable *table, const cJSON *args) {
    destroy_pool(table, call_number(args, "commandPool"));
}

void buffer_table_finish(BufferTable *table) {
    while (hmlenu(table->pools))
        destroy_pool(table, table->pools[0].key);
    hmfree(table->pools);
    hmfree(table->buffers);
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
