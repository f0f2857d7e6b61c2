#include "import/call.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint64_t call_value(const cJSON *item) {
    if (cJSON_IsNumber(item))
        return item->valuedouble > -0x1p63 && item->valuedouble < 0x1p63
                   ? (uint64_t)(int64_t)item->valuedouble
                   : UINT64_MAX;
    if (cJSON_IsString(item))
        return strncmp(item->valuestring, "0x", 2) ? 0 : strtoull(item->valuestring, NULL, 16);
    return cJSON_IsTrue(item) ? 1 : 0;
}

uint32_t call_count(const cJSON *object, const char *key) {
    uint64_t value = call_number(object, key);
    return (uint32_t)MIN(value, UINT32_MAX);
}

const char *call_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(call_member(object, key));
    return text ? text : "";
}

bool call_is(const cJSON *object, const char *key, const char *name) {
    return !strcmp(call_text(object, key), name);
}

bool call_has_flag(const cJSON *object, const char *key, uint32_t bit, const char *name) {
    return (call_number(object, key) & bit) || strstr(call_text(object, key), name);
}

uint64_t call_digest(const cJSON *item, const char *only, uint64_t seed) {
    if (!item)
        return seed;
    for (const cJSON *child = item->child; child; child = child->next)
        seed = call_digest(child, only, seed);
    if (item->child || (only && (!item->string || strcmp(item->string, only) != 0)))
        return seed;
    return cJSON_IsString(item) ? hash_bytes(item->valuestring, strlen(item->valuestring), seed)
                                : digest_add(seed, call_value(item));
}
