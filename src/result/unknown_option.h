// Options of a stored result that this version cannot read: a name or a value from a later one.
#pragma once

#include <stdbool.h>

// For `group`: an option of the whole case.
enum { NO_GROUP = -1 };

typedef struct {
    int group;
    char *name;
    char *value; // As JSON.
} UnknownOption;

// Each takes a growable array (base/containers.h).
// NULL if it has no such option.
const char *unknown_options_find(const UnknownOption *options, int group, const char *name);
// Whether both have the same. `workload_only` passes over techniques; an unknown name may be anything.
bool unknown_options_same(const UnknownOption *left, const UnknownOption *right, bool workload_only);
bool unknown_option_may_be_workload(const UnknownOption *option);
void unknown_options_free(UnknownOption *options);
