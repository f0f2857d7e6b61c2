// The option tables. Flags, scene keys, help, schemas, completion and stored results all come from them.
#pragma once

#include "base/error.h"
#include "options/option.h"
#include "options/options.h"

// Whether a row of option_table is that of this field of Options.
#define OPTION_IS(option, field) ((option)->offset == offsetof(Options, field))

extern const Option option_table[]; // Fields of Options.
extern const size_t option_count;
extern const Option setting_table[]; // Fields of Settings.
extern const size_t setting_count;
