#pragma once

#include "result/result.h"

// Joins the shards among a growable array of results: those of one version, kind of host, device and
// environment that have no case name in common. The others stay as they are, in order.
void result_merge_shards(Result **results);
