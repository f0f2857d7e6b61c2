// Objects of a capture that are allocated from pools, and go when their pool does.
#pragma once

#include "import/call.h"

#include <stddef.h>

typedef struct {
    size_t size;                   // Of an object.
    void (*release)(void *object); // Of what it holds.
} PooledKind;

// A zeroed one is empty. The members are hash maps (base/containers.h).
typedef struct {
    struct PooledObject {
        Handle key, pool;
        void *object;
        const PooledKind *kind;
    } * objects;
    struct {
        Handle key;
        struct PoolMember {
            Handle key;
        } * value;
    } * pools;
} PooledTable;

// A zeroed object, in place of any that had the handle.
void *pooled_table_add(PooledTable *table, const PooledKind *kind, Handle handle, Handle pool);
// NULL if there is none.
void *pooled_table_find(PooledTable *table, Handle handle);
void pooled_table_remove(PooledTable *table, Handle handle);
// Releases what the pool's objects hold, and keeps them.
void pooled_table_reset_pool(PooledTable *table, Handle pool);
void pooled_table_remove_pool(PooledTable *table, Handle pool);
void pooled_table_finish(PooledTable *table);
