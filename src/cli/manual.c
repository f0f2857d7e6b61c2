#include "cli/manual.h"

#include "base/version.h"
#include "cli/usage.h"
#include "options/value.h"

#include <stdio.h>
#include <stdlib.h>

static void print_roff_line(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++)
        if (*text == '-' || *text == '\\')
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*text);
    putchar('\n');
}

static void print_roff_entry(const char *term, const char *meaning) {
    puts(".TP\n.B");
    print_roff_line(term);
    print_roff_line(meaning);
}

static void print_roff_option(const Option *option) {
    char *meaning = usage_meaning(option);
    print_roff_entry(usage_of_flag(option).text, meaning);
    free(meaning);
    if (option->max > option->min)
        printf("Takes %s.\n", option_valid_values(option).text);
    if (option->per_group)
        puts("A group may have its own.");
    if (option->role == ROLE_SETTING)
        printf("For: %s.\n", usage_takers(option, ", ").text);
}

void manual_print_roff(void) {
    puts(".TH DCBENCH 1 \"\" \"dcbench " DCBENCH_VERSION "\" \"User Commands\"\n"
         ".SH NAME\ndcbench \\- " USAGE_PURPOSE "\n.SH SYNOPSIS");
    for (size_t i = 0; i < command_count; i++)
        print_roff_entry(usage_of_command(usage_command_at(i)).text, usage_command_at(i)->summary);
    puts(".SH DESCRIPTION");
    print_roff_line(usage_scenes);
    puts(".PP\nResults go to standard output; progress and messages go to standard error.\n.SH OPTIONS");
    print_roff_line(usage_values);
    print_roff_entry("-h, --help", "Show the options of the program, or of one command.");
    print_roff_entry("-V, --version", "Show the version.");
    for (const UsageSection *section = usage_sections; section < usage_sections + USAGE_SECTIONS; section++) {
        printf(".SS %s\n", section->title);
        for (size_t i = 0; i < *section->count; i++)
            if (section->table[i].role == section->role)
                print_roff_option(&section->table[i]);
    }
    puts(".SH EXIT STATUS");
    for (size_t i = 0; i < USAGE_EXITS; i++)
        printf(".TP\n.B %d\n%s\n", usage_exits[i].code, usage_exits[i].meaning);
    puts(".SH ENVIRONMENT");
    print_roff_entry("NO_COLOR", "Turns colour off.");
    print_roff_entry("VK_DRIVER_FILES", "The Vulkan loader's choice of driver, as the path of a manifest.");
    puts(".SH EXAMPLES\n.nf");
    for (const char *const *example = usage_examples; *example; example++)
        print_roff_line(*example);
    puts(".fi\n.SH SEE ALSO\nThe manual in share/doc/dcbench, and the JSON Schemas in share/dcbench,\n"
         "under the installation's prefix.");
}

static void print_cell(const char *mark, const char *text) {
    mark = *text ? mark : "";
    printf(" %s", mark);
    for (; *text; text++)
        printf("%s%c", *text == '|' ? "\\" : "", *text);
    printf("%s |", mark);
}

static void print_markdown_option(const Option *option) {
    putchar('|');
    print_cell("`", usage_of_flag(option).text);
    print_cell("`", option->initial ? option->initial : "");
    char range[64] = "";
    if (option->max > option->min)
        snprintf(range, sizeof range, "%.15g to %.15g", option->min, option->max);
    print_cell("", option->power_of_two || option->multiple_of ? option_valid_values(option).text : range);
    if (option->role == ROLE_SETTING)
        print_cell("", usage_takers(option, ", ").text);
    else
        print_cell("", option->per_group ? "group" : "frame");
    print_cell("", option->help);
    putchar('\n');
}

void manual_print_markdown(void) {
    puts("# Commands and options\n\n<!-- Written by `make docs` from the option tables. -->\n\n"
         "| command | what it gives |\n|---|---|");
    for (size_t i = 0; i < command_count; i++) {
        putchar('|');
        print_cell("`", usage_of_command(usage_command_at(i)).text);
        print_cell("", usage_command_at(i)->summary);
        putchar('\n');
    }
    printf("\n%s\n\n%s\n\nAn option whose scope is `group` may differ between the groups of a "
           "[scene](scenes.md).\n",
           usage_scenes, usage_values);
    for (const UsageSection *section = usage_sections; section < usage_sections + USAGE_SECTIONS; section++) {
        printf("\n## %s\n\n| option | default | range | %s | meaning |\n|---|---|---|---|---|\n",
               section->title, section->role == ROLE_SETTING ? "commands" : "scope");
        for (size_t i = 0; i < *section->count; i++)
            if (section->table[i].role == section->role)
                print_markdown_option(&section->table[i]);
    }
    puts("\n## Exit status\n\n| exit | meaning |\n|---|---|");
    for (size_t i = 0; i < USAGE_EXITS; i++)
        printf("| %d | %s |\n", usage_exits[i].code, usage_exits[i].meaning);
}
