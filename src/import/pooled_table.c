#include "import/pooled_table.h"

#include "base/containers.h"

void *pooled_table_add(PooledTable *table, const PooledKind *kind, Handle handle, Handle pool) {
    pooled_table_remove(table, handle);
    struct PooledObject added = {handle, pool, memory_alloc(1, kind->size), kind};
    hmputs(table->objects, added);
    struct PoolMember *members = hmget(table->pools, pool), member = {handle};
    hmputs(members, member);
    hmput(table->pools, pool, members);
    return added.object;
}

void *pooled_table_find(PooledTable *table, Handle handle) {
    return hmgets(table->objects, handle).object;
}

void pooled_table_remove(PooledTable *table, Handle handle) {
    struct PooledObject found = hmgets(table->objects, handle);
    if (!found.object)
        return;
    ptrdiff_t pool = hmgeti(table->pools, found.pool);
    if (pool >= 0)
        (void)hmdel(table->pools[pool].value, handle);
    (void)hmdel(table->objects, handle);
    found.kind->release(found.object);
    free(found.object);
}

void pooled_table_reset_pool(PooledTable *table, Handle pool) {
    struct PoolMember *members = hmget(table->pools, pool);
    for (size_t i = 0; i < hmlenu(members); i++) {
        struct PooledObject found = hmgets(table->objects, members[i].key);
        found.kind->release(found.object);
    }
}

void pooled_table_remove_pool(PooledTable *table, Handle pool) {
    struct PoolMember *members = hmget(table->pools, pool);
    (void)hmdel(table->pools, pool);
    for (size_t i = 0; i < hmlenu(members); i++)
        pooled_table_remove(table, members[i].key);
    hmfree(members);
}

void pooled_table_finish(PooledTable *table) {
    while (hmlenu(table->pools))
        pooled_table_remove_pool(table, table->pools[0].key);
    hmfree(table->pools);
    hmfree(table->objects);
}
