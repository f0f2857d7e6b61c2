#pragma once

#include <stdbool.h>

// An entry of a hash map (base/containers.h) of case names, which it borrows.
typedef struct {
    char *key;
    bool value;
} NameSet;
