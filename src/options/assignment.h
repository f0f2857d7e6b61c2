// What a flag or a scene key says: one value of an option, or a list of them to sweep.
#pragma once

#include "options/value.h"

enum { LIMIT_CASES = 10000 }; // In one run, and so in one list.
enum { WHOLE_FRAME = -1 };

typedef struct {
    const Option *option; // A row of option_table.
    int group;            // The index of the group that it is for, or WHOLE_FRAME.
    bool swept;           // Given as a list, so its value is a part of the case's name.
    ValueText *values;    // Valid, canonical and distinct. A growable array (base/containers.h).
} Assignment;

// Both append to a growable array, and on failure leave the option's name to the caller.
// `text` is one value, or several between commas. It replaces an earlier flag for the same option.
bool assignments_add_flag(Assignment **assignments, const Option *option, const char *text, Error *error);
// `value` is one value or an array. On failure `fault` is the item to point at.
bool assignments_add_json(Assignment **assignments, const Option *option, int group, const cJSON *value,
                          const cJSON **fault, Error *error);
void assignments_free(Assignment *assignments);

// Stores one of its values in `options`.
void assignment_apply(const Assignment *assignment, size_t index, Options *options);
