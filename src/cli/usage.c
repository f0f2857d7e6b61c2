#include "cli/usage.h"

#include "base/containers.h"
#include "base/text.h"
#include "options/value.h"
#include "report/wrap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMNS = 100, HELP_INDENT = 30 };

const char usage_scenes[] =
    "A SCENE is a JSON file, a folder of them, - for standard input, or the name of a built-in scene or "
    "folder. Without one, workload and technique flags apply to the defaults; with no such flag either, "
    "the scene patterns runs.";
const char usage_values[] =
    "Each workload, technique and quality option is both a flag (--frames-in-flight=3) and a scene key "
    "(\"frames_in_flight\": 3). A list or a span sweeps (--threads=1,2,4 or --threads=1..8), and several "
    "lists give every combination. A "
    "switch takes on or off, and alone means on. Counts accept 10k and 1m.";

const char *const usage_examples[] = {
    "dcbench --pattern=shader --draws=900",
    "dcbench --pattern=same,material,shader --threads=1,4 --instancing=off,on",
    "dcbench street --output=street.json --output=street.html",
    "dcbench calls --threads=1,2",
    NULL,
};

const UsageSection usage_sections[] = {
    {"Workload: what is in the frame", ROLE_WORKLOAD, option_table, &option_count},
    {"Technique: how it is drawn, with the same picture", ROLE_TECHNIQUE, option_table, &option_count},
    {"Quality: techniques that may change the picture", ROLE_QUALITY, option_table, &option_count},
    {"Measurement and output", ROLE_SETTING, setting_table, &setting_count},
};

const UsageExit usage_exits[] = {
    {EXIT_DONE, "Done; no regression."},
    {EXIT_REGRESSION, "A regression, or a case that the new side lost or skipped."},
    {EXIT_BAD_INPUT, "A bad option, scene or result file; nothing was run."},
    {EXIT_CASE_FAILED, "A case failed, or output could not be written."},
    {EXIT_NOTHING_RAN, "No Vulkan device, or every case was skipped."},
};

static bool is_default(const Command *command) {
    return !strcmp(command->name, DEFAULT_COMMAND);
}

const Command *usage_command_at(size_t index) {
    for (size_t i = 0; i < command_count && index; i++)
        if (!is_default(commands[i]) && !--index)
            return commands[i];
    return command_find(DEFAULT_COMMAND);
}

Phrase usage_of_command(const Command *command) {
    Phrase phrase = {"dcbench"};
    if (!is_default(command))
        phrase_add(&phrase, " ", command->name);
    if (command->operands && *command->operands)
        phrase_add(&phrase, " ", command->operands);
    return phrase;
}

Phrase usage_words(const Option *option, const char *joint) {
    static const char *const switch_words[] = {"on", "off", NULL};
    Phrase phrase = {""};
    for (const char *const *word = option->kind == KIND_SWITCH ? switch_words : option->choices;
         word && *word; word++)
        phrase_add(&phrase, joint, *word);
    if (option->zero_word)
        phrase_add(&phrase, joint, option->zero_word);
    return phrase;
}

Phrase usage_takers(const Option *option, const char *joint) {
    Phrase phrase = {""};
    for (size_t i = 0; i < command_count; i++)
        if (command_takes(usage_command_at(i), option))
            phrase_add(&phrase, joint, usage_command_at(i)->name);
    return phrase;
}

Phrase usage_of_flag(const Option *option) {
    static const char *const placeholders[KIND_TEXTS + 1] = {
        [KIND_COUNT] = "N", [KIND_REAL] = "X", [KIND_RANGE] = "N[-N]", [KIND_SIZE] = "WxH"};
    const char *placeholder = option->value_name ? option->value_name : placeholders[option->kind];
    Phrase phrase = {"--"}, value = {""}, words = usage_words(option, "|");
    phrase_add(&value, "", placeholder ? placeholder : "");
    phrase_add(&value, *words.text ? "|" : "", words.text);
    phrase_add(&phrase, "", word_as_flag(option->name).text);
    phrase_add(&phrase, option_takes_on(option) ? "[=" : "=", value.text);
    phrase_add(&phrase, "", option_takes_on(option) ? "]" : "");
    return phrase;
}

char *usage_meaning(const Option *option) {
    return option->initial ? text_format("%s Default: %s.", option->help, option->initial)
                           : text_copy(option->help);
}

// The first line's indent is already printed.
static void print_wrapped(const char *text, int indent) {
    TextSpan *lines = NULL;
    wrap_text(text, (size_t)(HELP_COLUMNS - indent), &lines);
    for (size_t i = 0; i < arrlenu(lines); i++)
        printf("%*s%.*s\n", i ? indent : 0, "", (int)lines[i].size, lines[i].start);
    arrfree(lines);
}

static void print_entry(const char *term, const char *meaning) {
    int width = printf("  %s", term);
    if (width + 2 > HELP_INDENT)
        printf("\n%*s", HELP_INDENT, "");
    else
        printf("%*s", HELP_INDENT - width, "");
    print_wrapped(meaning, HELP_INDENT);
}

static void print_section(const UsageSection *section, const Command *command) {
    bool titled = false;
    for (const Option *option = section->table; option < section->table + *section->count; option++) {
        if (option->role != section->role || !command_takes(command, option))
            continue;
        if (!titled)
            printf("\n%s\n", section->title);
        titled = true;
        char *meaning = usage_meaning(option);
        print_entry(usage_of_flag(option).text, meaning);
        free(meaning);
    }
}

void usage_print_help(const Command *command) {
    const Command *shown = command ? command : command_find(DEFAULT_COMMAND);
    printf("Usage: %s\n\n", usage_of_command(shown).text);
    print_wrapped(command ? command->summary : "dcbench: " USAGE_PURPOSE ".", 0);
    if (!command) {
        puts("\nCommands (dcbench COMMAND --help gives each one's options)");
        for (size_t i = 1; i < command_count; i++)
            print_entry(usage_of_command(usage_command_at(i)).text + strlen("dcbench "),
                        usage_command_at(i)->summary);
    }
    if (shown->takes_scenes) {
        putchar('\n');
        print_wrapped(usage_scenes, 0);
        putchar('\n');
        print_wrapped(usage_values, 0);
    }
    for (size_t i = 0; i < USAGE_SECTIONS; i++)
        print_section(&usage_sections[i], shown);
    puts("\nGeneral");
    print_entry("-h, --help", "Show this help.");
    print_entry("-V, --version", "Show the version.");
    puts("\nExit status");
    for (size_t i = 0; i < USAGE_EXITS; i++)
        printf("  %-4d%s\n", usage_exits[i].code, usage_exits[i].meaning);
    for (const char *const *example = usage_examples; !command && *example; example++)
        printf("%s  %s\n", example == usage_examples ? "\nExamples\n" : "", *example);
}
