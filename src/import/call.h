// Reading the arguments of a captured call, as either version of the converter writes them. Whatever is
// missing, null or of another type reads as zero or empty, so that paths need no checks on the way.
#pragma once

#include "base/random.h"

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>

// GFXReconstruct's number for a Vulkan object; 0 is the null handle.
typedef uint64_t Handle;

static inline const cJSON *call_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

// The first item of an array member; go on through `next`.
static inline const cJSON *call_items(const cJSON *object, const char *key) {
    const cJSON *array = call_member(object, key);
    return cJSON_IsArray(array) ? array->child : NULL;
}

// Of a number, a boolean, or a hexadecimal string.
uint64_t call_value(const cJSON *item);

static inline uint64_t call_number(const cJSON *object, const char *key) {
    return call_value(call_member(object, key));
}

uint32_t call_count(const cJSON *object, const char *key);
const char *call_text(const cJSON *object, const char *key);
// Whether an enumerator has this name.
bool call_is(const cJSON *object, const char *key, const char *name);
// Whether flags have a bit; `name` is a part of its name, for flags that were written out.
bool call_has_flag(const cJSON *object, const char *key, uint32_t bit, const char *name);

static inline uint64_t digest_add(uint64_t digest, uint64_t value) {
    return hash_bytes(&value, sizeof value, digest);
}

// A digest of the values under `item` at any depth: of all, or of those with the key `only`.
// It is `seed` if there are none.
uint64_t call_digest(const cJSON *item, const char *only, uint64_t seed);
