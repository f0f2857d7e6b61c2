// What --help, the manual page, the docs and shell completion all say.
#pragma once

#include "cli/command.h"
#include "options/word.h"

#define USAGE_PURPOSE "measure what draw calls and state changes cost in real Vulkan frames"

extern const char usage_scenes[];
extern const char usage_values[];
extern const char *const usage_examples[]; // Ends with NULL.

typedef struct {
    const char *title;
    OptionRole role;
    const Option *table;
    const size_t *count;
} UsageSection;

// One for each role. A section's rows are those of its table that have its role.
enum { USAGE_SECTIONS = ROLE_SETTING + 1 };
extern const UsageSection usage_sections[USAGE_SECTIONS];

typedef struct {
    ExitCode code;
    const char *meaning;
} UsageExit;

enum { USAGE_EXITS = 5 };
extern const UsageExit usage_exits[USAGE_EXITS];

// "dcbench compare [OPTION...] BASE.json NEW.json"
Phrase usage_of_command(const Command *command);
// "--draws=N", "--sort[=off|on|front-to-back|back-to-front]"
Phrase usage_of_flag(const Option *option);
// The words that its value may be, between `joint`s; empty if there are none.
Phrase usage_words(const Option *option, const char *joint);
// The names of the commands that take it, between `joint`s.
Phrase usage_takers(const Option *option, const char *joint);
// Its help, then its default if it has one; free() it.
char *usage_meaning(const Option *option);
// The commands in the order to show them: the default one first.
const Command *usage_command_at(size_t index);

// Of one command, or of the program if `command` is NULL.
void usage_print_help(const Command *command);
