#include "cli/completion.h"

#include "base/containers.h"
#include "cli/scene_source.h"
#include "cli/usage.h"
#include "options/value.h"

#include <stdio.h>
#include <string.h>

static Phrase command_names(const char *joint) {
    Phrase names = {""};
    for (size_t i = 0; i < command_count; i++)
        phrase_add(&names, joint, commands[i]->name);
    return names;
}

static void print_scene_names(void) {
    LoadedScene *scenes = NULL;
    Error error;
    if (!scenes_load_built_in(&scenes, &error))
        fatal("%s", error.text);
    for (size_t i = 0; i < arrlenu(scenes); i++) {
        const char *name = scenes[i].file.name;
        size_t folder = strcspn(name, "/");
        if (name[folder] && (!i || strncmp(name, scenes[i - 1].file.name, folder + 1) != 0))
            printf(" %.*s", (int)folder, name);
        printf(" %s", name);
    }
    scenes_free(scenes);
}

// Inside single quotes, which all three shells leave and enter again in the same way.
static void print_description(const char *text, const char *escaped) {
    for (; *text; text++)
        printf(*text == '\'' ? "'\\'%c" : strchr(escaped, *text) ? "\\%c" : "%c", *text);
}

static void print_bash_flags(const Command *command) {
    printf("    %s)\n        flags='--help --version", command->name);
    for (size_t i = 0; i < option_row_count(); i++) {
        const Option *option = option_row_at(i);
        if (command_takes(command, option))
            printf(" --%s%s", word_as_flag(option->name).text, option_takes_on(option) ? "" : "=");
    }
    fputs("'\n        operands='", stdout);
    if (command->takes_scenes)
        print_scene_names();
    puts("'\n        ;;");
}

void completion_print_bash(void) {
    printf(
        "# shellcheck shell=bash\n"
        "_dcbench() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} command='' flag='' flags operands words='' before='' each\n"
        "    for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
        "        case $each in %s) command=${command:-$each} ;; esac\n"
        "    done\n"
        "    case ${command:-" DEFAULT_COMMAND "} in\n",
        command_names(" | ").text);
    for (size_t i = 0; i < command_count; i++)
        print_bash_flags(commands[i]);
    printf("    esac\n"
           "    [[ $command ]] || operands+=' %s'\n"
           "    # Bash splits --flag=value into three words.\n"
           "    if [[ $word == = ]]; then\n"
           "        flag=${COMP_WORDS[COMP_CWORD - 1]} word=''\n"
           "    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then\n"
           "        flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    fi\n"
           "    case $flag in\n"
           "    '') if [[ $word == -* ]]; then words=$flags; else words=$operands; fi ;;\n",
           command_names(" ").text);
    for (size_t i = 0; i < option_row_count(); i++)
        if (*usage_words(option_row_at(i), " ").text)
            printf("    --%s) words='%s' ;;\n", word_as_flag(option_row_at(i)->name).text,
                   usage_words(option_row_at(i), " ").text);
    puts("    esac\n"
         "    [[ $flag && $word == *,* ]] && before=${word%,*}, word=${word##*,}\n"
         "    mapfile -t COMPREPLY < <(compgen -P \"$before\" -W \"$words\" -- \"$word\")\n"
         "    [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -o default -F _dcbench dcbench");
}

static void print_zsh_flag(const Option *option) {
    Phrase words = usage_words(option, " ");
    printf("    '%s--%s=%s[", option->kind == KIND_TEXTS ? "*" : "", word_as_flag(option->name).text,
           option_takes_on(option) ? "-" : "");
    print_description(option->help, "[]:");
    printf("]:%svalue:", option_takes_on(option) ? ":" : "");
    if (*words.text)
        printf("_sequence compadd - %s", words.text);
    printf("%s'\n", option->holds == HOLDS_PATH ? "_files" : *words.text ? "" : " ");
}

void completion_print_zsh(void) {
    printf("#compdef dcbench\n"
           "local named=${words[(r)(%s)]}\n"
           "local -a flags operands\n"
           "case ${named:-" DEFAULT_COMMAND "} in\n",
           command_names("|").text);
    for (size_t i = 0; i < command_count; i++) {
        printf("%s)\n  flags=(\n", commands[i]->name);
        for (size_t row = 0; row < option_row_count(); row++)
            if (command_takes(commands[i], option_row_at(row)))
                print_zsh_flag(option_row_at(row));
        fputs("  )\n  operands=(", stdout);
        if (commands[i]->takes_scenes)
            print_scene_names();
        puts(" ) ;;");
    }
    printf("esac\n"
           "[[ -n $named && $named != $words[CURRENT] ]] || operands+=(%s)\n"
           "_arguments $flags '--help[Show the options]' '--version[Show the version]' \\\n"
           "  '*:argument:{compadd -a operands; _files}'\n",
           command_names(" ").text);
}

// The default command is the one that runs when none of the others is on the line.
static void print_fish_start(const Option *option) {
    bool by_default = command_takes(command_find(DEFAULT_COMMAND), option);
    printf("complete -c dcbench -n '%s__fish_seen_subcommand_from", by_default ? "not " : "");
    for (size_t i = 0; i < command_count; i++)
        if (command_takes(commands[i], option) != by_default)
            printf(" %s", commands[i]->name);
    putchar('\'');
}

void completion_print_fish(void) {
    puts("complete -c dcbench -s h -l help -d 'Show the options'\n"
         "complete -c dcbench -s V -l version -d 'Show the version'");
    for (size_t i = 0; i < command_count; i++) {
        printf("complete -c dcbench -n __fish_use_subcommand -a %s -d '", commands[i]->name);
        print_description(commands[i]->summary, "\\");
        puts("'");
    }
    print_fish_start(option_table); // Scenes go where workload flags do.
    fputs(" -a '", stdout);
    print_scene_names();
    puts("' -d 'built-in scene'");
    for (size_t i = 0; i < option_row_count(); i++) {
        const Option *option = option_row_at(i);
        print_fish_start(option);
        printf(" -l %s%s%s -a '%s' -d '", word_as_flag(option->name).text,
               option_takes_on(option) ? "" : " -r", option->holds == HOLDS_PATH ? "" : " -f",
               usage_words(option, " ").text);
        print_description(option->help, "\\");
        puts("'");
    }
}
