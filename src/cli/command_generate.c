#include "base/containers.h"
#include "base/json_build.h"
#include "cli/command.h"
#include "cli/completion.h"
#include "cli/manual.h"
#include "options/schema.h"
#include "options/word.h"
#include "result/schema.h"

#include <stdio.h>
#include <stdlib.h>

// Deletes it.
static void print_json(cJSON *json) {
    Stream text;
    json_print_file(stream_open(&text), json);
    fputs(stream_close(&text), stdout);
    free(text.text);
}

static void print_scene_schema(void) {
    print_json(scene_schema());
}

static void print_result_schema(void) {
    print_json(result_schema());
}

static const struct {
    const char *name;
    void (*print)(void);
} kinds[] = {
    {"man", manual_print_roff},
    {"options", manual_print_markdown},
    {"bash", completion_print_bash},
    {"zsh", completion_print_zsh},
    {"fish", completion_print_fish},
    {"scene-schema", print_scene_schema},
    {"result-schema", print_result_schema},
};

static ExitCode run(const Invocation *invocation, Error *error) {
    Phrase names = {""};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (arrlen(invocation->operands) == 1 && word_equal(invocation->operands[0], kinds[i].name)) {
            kinds[i].print();
            return EXIT_DONE;
        }
        phrase_add(&names, ", ", kinds[i].name);
    }
    error_format(error, "generate takes one KIND: %s", names.text);
    return EXIT_BAD_INPUT;
}

const Command command_generate = {
    .name = "generate",
    .operands = "KIND",
    .summary = "Print a reference page (man, options), shell completion (bash, zsh, fish) or a JSON Schema "
               "(scene-schema, result-schema).",
    .run = run,
};
