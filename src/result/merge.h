#pragma once

#include "result/result.h"

// Joins the shards among a growable array of results: those of one version, kind of host, device and
// environment that have no case name in common, no scene under different flags, and no remarks. The others
// stay as they are, in order, with those that have no cases last. Sets `missing_shards`.
void result_merge_shards(Result **results);

// Those that a growable array of shards lacks, as "2/4, 3/4"; NULL if none. free() it.
char *result_missing_shards(const Shard *shards);
