// A share of the cases, as --shard=K/N gives it.
#pragma once

#include "base/error.h"
#include "options/word.h"

#include <stdint.h>

typedef struct {
    uint32_t number, count; // The number is 1 to count.
    uint32_t list;          // A digest of the names of all shards' cases; 0 if unknown.
} Shard;

bool shard_read(const char *text, Shard *shard, Error *error);

// "2/4"
Phrase shard_text(Shard shard);
