#include "import/set_table.h"

#include "base/containers.h"

#include <string.h>

// A template's descriptors stand in one place that no binding has.
static const uint64_t TEMPLATE_PLACE = UINT64_MAX;

typedef struct {
    struct {
        uint64_t key, value;
    } * descriptors;   // A hash map of digests, by binding and element.
    uint64_t contents; // The sum over those, so that the order of writing does not matter.
    bool is_written;
    uint64_t written_at; // The table's `submissions` then.
} CapturedSet;

static void release(void *object) {
    CapturedSet *set = object;
    hmfree(set->descriptors);
}

static CapturedSet *add(SetTable *table, Handle handle, Handle pool) {
    static const PooledKind kind = {sizeof(CapturedSet), release};
    return pooled_table_add(&table->sets, &kind, handle, pool);
}

// A set counts once, however many writes fill it.
static CapturedSet *to_write(SetTable *table, Handle handle, Tally *tally) {
    CapturedSet *set = pooled_table_find(&table->sets, handle);
    set = set ? set : add(table, handle, 0);
    tally_add(tally, TALLY_WRITTEN_SETS, !set->is_written || set->written_at != table->submissions);
    set->is_written = true;
    set->written_at = table->submissions;
    return set;
}

void set_table_allocate(SetTable *table, const cJSON *args) {
    Handle pool = call_number(call_member(args, "pAllocateInfo"), "descriptorPool");
    for (const cJSON *item = call_items(args, "pDescriptorSets"); item; item = item->next)
        add(table, call_value(item), pool);
}

void set_table_free(SetTable *table, const cJSON *args) {
    for (const cJSON *item = call_items(args, "pDescriptorSets"); item; item = item->next)
        pooled_table_remove(&table->sets, call_value(item));
}

void set_table_empty_pool(SetTable *table, const cJSON *args) {
    pooled_table_remove_pool(&table->sets, call_number(args, "descriptorPool"));
}

static void store(CapturedSet *set, uint64_t place, uint64_t descriptor) {
    uint64_t before = hmget(set->descriptors, place);
    set->contents += digest_add(descriptor, place) - (before ? digest_add(before, place) : 0);
    hmput(set->descriptors, place, descriptor);
}

static uint64_t place_of(const cJSON *owner, const char *binding, const char *element) {
    return (uint64_t)call_count(owner, binding) << 32 | call_count(owner, element);
}

static void follow_write(CapturedSet *set, const cJSON *write) {
    const char *type = call_text(write, "descriptorType");
    if (strstr(type, "_BUFFER_DYNAMIC"))
        return;
    uint64_t place = place_of(write, "dstBinding", "dstArrayElement");
    const cJSON *item = call_items(write, strstr(type, "TEXEL_BUFFER") ? "pTexelBufferView"
                                          : strstr(type, "_BUFFER")    ? "pBufferInfo"
                                                                       : "pImageInfo");
    // Inline blocks and acceleration structures are in the chain.
    if (!item)
        store(set, place, call_digest(call_member(write, "pNext"), NULL, 1) | 1);
    for (; item; item = item->next)
        store(set, place++, call_digest(item, NULL, 0) | 1);
}

// A source that the capture does not show is told apart by its handle.
static void follow_copy(SetTable *table, CapturedSet *set, const cJSON *copy) {
    Handle handle = call_number(copy, "srcSet");
    CapturedSet *source = pooled_table_find(&table->sets, handle);
    uint64_t from = place_of(copy, "srcBinding", "srcArrayElement"),
             to = place_of(copy, "dstBinding", "dstArrayElement");
    if (!source || !source->is_written || hmget(source->descriptors, TEMPLATE_PLACE)) {
        store(set, to, digest_add(set_table_contents(table, handle), from) | 1);
        return;
    }
    for (uint64_t i = 0, count = MIN(call_count(copy, "descriptorCount"), hmlenu(source->descriptors));
         i < count; i++) {
        uint64_t place = from + i, descriptor = hmget(source->descriptors, place);
        if (descriptor)
            store(set, to + i, descriptor);
    }
}

void set_table_update(SetTable *table, const cJSON *args, Tally *tally) {
    const cJSON *writes = call_items(args, "pDescriptorWrites"),
                *copies = call_items(args, "pDescriptorCopies");
    for (int is_copy = 0; is_copy <= 1; is_copy++)
        for (const cJSON *item = is_copy ? copies : writes; item; item = item->next) {
            CapturedSet *set = to_write(table, call_number(item, "dstSet"), tally);
            is_copy ? follow_copy(table, set, item) : follow_write(set, item);
        }
}

void set_table_update_by_template(SetTable *table, const cJSON *args, Tally *tally) {
    Handle handle = call_number(args, "descriptorSet");
    const cJSON *data = call_member(args, "pData");
    bool is_hidden = template_data_is_hidden(data);
    store(to_write(table, handle, tally), TEMPLATE_PLACE,
          (is_hidden ? digest_add(0, handle) : call_digest(data, NULL, 0)) | 1);
    tally_add(tally, TALLY_TEMPLATE_WRITES, 1);
    tally_add(tally, TALLY_HIDDEN_WRITES, is_hidden);
}

void set_table_finish(SetTable *table) {
    pooled_table_finish(&table->sets);
}

uint64_t set_table_contents(SetTable *table, Handle set) {
    const CapturedSet *known = pooled_table_find(&table->sets, set);
    return known && known->is_written ? known->contents : set;
}
