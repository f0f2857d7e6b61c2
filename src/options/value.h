// The one way that an option's value is read and written. `owner` is the Options or Settings of its table.
#pragma once

#include "options/options.h"
#include "options/table.h"

#include <cJSON.h>

typedef struct {
    char text[48];
} ValueText;

// Ignores letter case, and takes '-' for '_'. NULL if there is no such row.
const Option *option_find(const Option *table, size_t count, const char *name);
Options options_default(void);

// One value, not a list. The error says what would be valid, but does not name the option.
bool option_set(const Option *option, void *owner, const char *text, Error *error);
bool option_set_json(const Option *option, void *owner, const cJSON *value, Error *error);

// The canonical spelling, which option_set() reads back to the same value.
ValueText option_text(const Option *option, const void *owner);
// A number or boolean where the value is one, else its spelling.
cJSON *option_json(const Option *option, const void *owner);
bool option_equal(const Option *option, const void *left, const void *right);
void option_copy(const Option *option, void *destination, const void *source);
