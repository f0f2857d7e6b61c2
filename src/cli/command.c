#include "cli/command.h"

#include "base/memory.h"
#include "options/word.h"

#include <stdio.h>
#include <string.h>

#define COMMAND(command) extern const Command command;
#include "commands.inc"
#undef COMMAND

#define COMMAND(command) &(command),
const Command *const commands[] = {
#include "commands.inc"
};
const size_t command_count = COUNT_OF(commands);

const Command *command_find(const char *name) {
    for (size_t i = 0; i < command_count; i++)
        if (word_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

bool command_takes(const Command *command, const Option *option) {
    if (option->role != ROLE_SETTING)
        return command->takes_scenes;
    char word[32];
    snprintf(word, sizeof word, " %s ", command->name);
    return strstr(option->commands, word);
}
