// The one way that an option's value is read and written. `owner` is the Options or Settings of its table.
#pragma once

#include "options/options.h"
#include "options/settings.h"
#include "options/table.h"
#include "options/word.h"

#include <cJSON.h>

typedef struct {
    char text[48];
} ValueText;

// The rows of both tables, options first.
static inline size_t option_row_count(void) {
    return option_count + setting_count;
}

static inline const Option *option_row_at(size_t index) {
    return index < option_count ? &option_table[index] : &setting_table[index - option_count];
}

// Ignores letter case, and takes '-' for '_'. NULL if there is no such row.
const Option *option_find(const Option *table, size_t count, const char *name);
Options options_default(void);
Settings settings_default(void);
// Releases the arrays of its repeated flags.
void settings_finish(Settings *settings);

// What may be written, such as "a whole number from 1 to 256, or all".
Phrase option_valid_values(const Option *option);
// Whether its flag may stand without a value, which then is `on`.
bool option_takes_on(const Option *option);

// One value, not a list. The error says what would be valid, but does not name the option.
// A text option borrows `text`.
bool option_set(const Option *option, void *owner, const char *text, Error *error);
bool option_set_json(const Option *option, void *owner, const cJSON *value, Error *error);

// The canonical spelling, which option_set() reads back to the same value.
ValueText option_text(const Option *option, const void *owner);
// A number or boolean where the value is one, else its spelling.
cJSON *option_json(const Option *option, const void *owner);
// Of an option of KIND_COUNT.
uint32_t option_whole(const Option *option, const void *owner);
bool option_equal(const Option *option, const void *left, const void *right);
void option_copy(const Option *option, void *destination, const void *source);
