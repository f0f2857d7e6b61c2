#include "cli/arguments.h"

#include "base/containers.h"
#include "base/text.h"
#include "cli/recorded_line.h"
#include "platform/callgrind.h"
#include "result/label.h"

#include <getopt.h>
#include <string.h>

// What getopt_long() gives, beside the letters of short flags.
enum { GOT_OPERAND = 1, GOT_FIRST_ROW = 256 };

static struct option *long_flags_create(void) {
    struct option *flags = memory_alloc(option_row_count() + 3, sizeof *flags);
    for (size_t i = 0; i < option_row_count(); i++) {
        int value = option_takes_on(option_row_at(i)) ? optional_argument : required_argument;
        flags[i] = (struct option){text_copy(word_as_flag(option_row_at(i)->name).text), value, NULL,
                                   GOT_FIRST_ROW + (int)i};
    }
    flags[option_row_count()] = (struct option){"help", no_argument, NULL, 'h'};
    flags[option_row_count() + 1] = (struct option){"version", no_argument, NULL, 'V'};
    return flags;
}

static void long_flags_destroy(struct option *flags) {
    for (size_t i = 0; i < option_row_count(); i++)
        free((char *)flags[i].name);
    free(flags);
}

// Respells a long flag in place, as getopt_long() knows it. An abbreviation, which that would take, is
// refused: a later release's new flag would change what it means.
static bool check_spelling(char *argument, const struct option *flags, Error *error) {
    if (*argument != '-' || !strcmp(argument, "-") || !strcmp(argument, "--") || !strcmp(argument, "-h") ||
        !strcmp(argument, "-V"))
        return true;
    char *name = argument + strspn(argument, "-");
    size_t length = strcspn(name, "=");
    char *typed = word_trim(name, length);
    Guess guess = {.typed = typed};
    for (; flags->name; flags++)
        guess_offer(&guess, flags->name);
    bool known = guess.nearest && !guess.distance && name == argument + 2 && strlen(guess.nearest) == length;
    free(typed);
    if (known) {
        memcpy(name, guess.nearest, length);
        return true;
    }
    name[length] = 0;
    if (guess.nearest)
        return error_set(error, "unknown option '%s'; did you mean '--%s'?", argument, guess.nearest);
    return error_set(error, "unknown option '%s'; dcbench --help lists the options",
                     word_excerpt(argument).text);
}

// So that "--sort front-to-back" means what it says, though the value is optional.
static bool is_value_of(const Option *option, const char *text) {
    union {
        Options options;
        Settings settings;
    } holder;
    Error ignored;
    char *first = word_trim(text, strcspn(text, ","));
    bool valid = option_set(option, &holder, first, &ignored);
    free(first);
    return valid;
}

// For a flag that is followed by another, `next`, and then by `after`, which may be NULL.
static bool refuse_flag_as_value(const Option *option, const char *next, const char *after, Error *error) {
    Phrase flag = word_as_flag(option->name);
    char *name = word_trim(next + 2, strcspn(next + 2, "="));
    const Option *meant = option_find(option_table, option_count, name);
    free(name);
    if (!meant || !(word_equal(option->name, "base") || word_equal(option->name, "new")))
        return error_set(error, "--%s needs a value%s%s", flag.text, option->value_name ? ": " : "",
                         option->value_name ? option->value_name : "");
    bool apart = !strchr(next, '=') && after && is_value_of(meant, after);
    return error_set(error, "--%s takes an option without its hyphens: --%s %s%s%s", flag.text, flag.text,
                     word_excerpt(next + 2).text, apart ? "=" : "", apart ? after : "");
}

static bool split(int argc, char **argv, const struct option *flags, Arguments *arguments, Argument **given,
                  Error *error) {
    while (optind < argc) {
        const char *typed = argv[optind];
        if (!check_spelling(argv[optind], flags, error))
            return false;
        int got = getopt_long(argc, argv, "-:hV", flags, NULL);
        if (got == -1)
            break;
        bool took_next_flag =
            got >= GOT_FIRST_ROW && optarg && optarg == argv[optind - 1] && !strncmp(optarg, "--", 2);
        if (took_next_flag)
            return refuse_flag_as_value(option_row_at((size_t)(got - GOT_FIRST_ROW)), optarg, argv[optind],
                                        error);
        if (got == ':' || got == '?')
            return error_set(error, got == '?' ? "%s takes no value" : "%s needs a value", typed);
        arguments->help |= got == 'h';
        arguments->version |= got == 'V';
        if (got == GOT_OPERAND)
            arrput(*given, ((Argument){NULL, optarg}));
        if (got < GOT_FIRST_ROW)
            continue;
        Argument flag = {option_row_at((size_t)(got - GOT_FIRST_ROW)), optarg};
        if (!flag.text)
            flag.text = optind < argc && is_value_of(flag.option, argv[optind]) ? argv[optind++] : "on";
        arrput(*given, flag);
    }
    for (; optind < argc; optind++)
        arrput(*given, ((Argument){NULL, argv[optind]}));
    return true;
}

// Takes the command's name out of `given`.
static void choose_command(Arguments *arguments, Argument *given) {
    arguments->command = command_find(DEFAULT_COMMAND);
    for (size_t i = 0; i < arrlenu(given); i++) {
        if (given[i].option)
            continue;
        if (!arguments->help && word_equal(given[i].text, "help")) {
            arguments->help = true;
            arrdel(given, i);
            i--;
            continue;
        }
        const Command *named = command_find(given[i].text);
        if (named) {
            arguments->command = named;
            arguments->command_named = true;
            arrdel(given, i);
        }
        return;
    }
}

static bool refuse_foreign_flag(const Command *command, const Option *option, Error *error) {
    const char **takers = NULL;
    for (size_t i = 0; i < command_count; i++)
        if (command_takes(commands[i], option))
            arrput(takers, commands[i]->name);
    arrput(takers, NULL);
    error_format(error, "%s does not take --%s, which is for dcbench %s", command->name,
                 word_as_flag(option->name).text, word_list(takers).text);
    arrfree(takers);
    return false;
}

static bool take(Arguments *arguments, Argument argument, Error *error) {
    const Command *command = arguments->command;
    const Option *option = argument.option;
    if (!option) {
        arrput(arguments->operands, argument.text);
        return command->takes_scenes || (command->operands && *command->operands) ||
               error_set(error, "%s takes no argument, but got '%s'", command->name,
                         word_excerpt(argument.text).text);
    }
    if (!command_takes(command, option))
        return refuse_foreign_flag(command, option, error);
    bool valid = option->role == ROLE_SETTING
                     ? option_set(option, &arguments->settings, argument.text, error)
                     : assignments_add_flag(&arguments->flags, option, argument.text, error);
    return valid || error_prefix(error, "--%s", word_as_flag(option->name).text);
}

static bool check_stub_gpu(const Arguments *arguments, Error *error) {
    const Settings *settings = &arguments->settings;
    const char *other = settings->device       ? "device"
                        : settings->in_process ? "in-process"
                        : settings->window     ? "window"
                                               : NULL;
    if (other)
        return error_set(error, "it cannot go with --%s", other);
    return arguments->command->takes_stub_list || !strchr(settings->stub_gpu, ',') ||
           error_set(error, "%s takes one, not a list", arguments->command->name);
}

static bool check_instructions(const Arguments *arguments, Error *error) {
    const Settings *settings = &arguments->settings;
    const char *other = settings->in_process                                               ? "in-process"
                        : settings->window                                                 ? "window"
                        : settings->duration > 0                                           ? "duration"
                        : settings->fps_cap > 0                                            ? "fps-cap"
                        : settings->trace                                                  ? "trace"
                        : settings->rounds > 1 && arguments->command == command_find("ab") ? "rounds"
                        : settings->metrics                                                ? "metrics"
                                                                                           : NULL;
    return other ? error_set(error, "it cannot go with --%s", other)
                 : settings->dry_run || callgrind_is_at_hand(error);
}

// The option table keeps these as text.
static bool read_lists(Arguments *arguments, Error *error) {
    Settings *settings = &arguments->settings;
    if (arguments->command->takes_scenes && !cores_choose(settings->cores, &settings->core_list, error))
        return error_prefix(error, "--cores");
    if (settings->stub_gpu && !check_stub_gpu(arguments, error))
        return error_prefix(error, "--stub-gpu");
    if (settings->instructions && !check_instructions(arguments, error))
        return error_prefix(error, "--instructions");
    // Each side of ab may have a folder of its own.
    if (settings->stub_gpu && arguments->command != command_find("ab") &&
        !stub_gpus_find(settings->stub_gpu, NULL, &settings->stubs, error))
        return error_prefix(error, "--stub-gpu");
    if (arrlenu(settings->label) > LIMIT_LABELS)
        return error_set(error, "--label: more than the limit of %d", LIMIT_LABELS);
    for (size_t i = 0; i < arrlenu(settings->label); i++)
        if (!label_check(settings->label[i], error))
            return error_prefix(error, "--label");
    return metric_set_read(settings->metrics, &arguments->metrics, error) || error_prefix(error, "--metrics");
}

bool arguments_parse(int argc, char **argv, Arguments *arguments, Error *error) {
    *arguments = (Arguments){.settings = settings_default()};
    struct option *flags = long_flags_create();
    Argument *given = NULL;
    bool valid = split(argc, argv, flags, arguments, &given, error);
    long_flags_destroy(flags);
    choose_command(arguments, given);
    for (size_t i = 0; valid && !arguments->help && !arguments->version && i < arrlenu(given); i++)
        valid = take(arguments, given[i], error);
    valid = valid && read_lists(arguments, error);
    arguments->command_line =
        recorded_line_make(arguments->command_named ? arguments->command->name : NULL, given);
    arrfree(given);
    return valid;
}

void arguments_finish(Arguments *arguments) {
    stub_gpus_free(arguments->settings.stubs);
    settings_finish(&arguments->settings);
    assignments_free(arguments->flags);
    arrfree(arguments->operands);
    free(arguments->command_line);
}
