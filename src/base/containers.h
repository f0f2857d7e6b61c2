// Growable arrays (arrput, arrlenu, arrfree) and hash maps (hmput, hmgeti, shput), from stb_ds.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

#define STBDS_REALLOC(context, block, bytes) memory_resize(block, bytes, 1)
#define STBDS_FREE(context, block) free(block)
#define typeof __typeof__
#include <stb/stb_ds.h>

// An entry of a hash map that is a set of names, which it borrows.
typedef struct {
    char *key;
    bool value;
} NameSet;
