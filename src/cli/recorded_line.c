#include "cli/recorded_line.h"

#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "cli/scene_source.h"
#include "report/destinations.h"
#include "result/privacy.h"

// "json:" stays before the file's name.
static char *output_without_folders(const char *text) {
    size_t format = (size_t)(destination_path(text) - text);
    char *path = privacy_path(text + format), *both = text_format("%.*s%s", (int)format, text, path);
    free(path);
    return both;
}

// A name without its value would be no valid argument.
static char *public_assignment(const char *text) {
    char *variable = privacy_variable(text);
    if (!variable || strchr(variable, '='))
        return variable;
    free(variable);
    return NULL;
}

// NULL if the argument is to be left out.
static char *public_value(Argument argument) {
    const Option *option = argument.option;
    if (!option)
        return scenes_is_built_in(argument.text) ? text_copy(argument.text) : privacy_path(argument.text);
    if (option->holds == HOLDS_VARIABLE)
        return public_assignment(argument.text);
    return option->holds == HOLDS_PATH ? output_without_folders(argument.text) : text_copy(argument.text);
}

static void put_quoted(Stream *out, const char *text) {
    const char *quote = strpbrk(text, " !\"#$&'()*;<>?[\\]`{|}~") ? "'" : "";
    stream_put(out, quote);
    for (; *text; text++)
        stream_put(out, *text == '\'' ? "'\\''" : (char[]){*text, 0});
    stream_put(out, quote);
}

static void put_argument(Stream *out, const Option *option, const char *value) {
    stream_put_char(out, ' ');
    if (option) {
        stream_printf(out, "--%s", word_as_flag(option->name).text);
        if (option->kind == KIND_SWITCH && !strcmp(value, "on"))
            return;
        stream_put_char(out, '=');
    }
    put_quoted(out, value);
}

char *recorded_line_make(const char *command, const Argument *given) {
    Stream line;
    stream_put(stream_open(&line), "dcbench");
    if (command)
        put_argument(&line, NULL, command);
    for (size_t i = 0; i < arrlenu(given); i++) {
        char *value = public_value(given[i]);
        if (value)
            put_argument(&line, given[i].option, value);
        free(value);
    }
    utf8_make_printable(stream_close(&line), false);
    return line.text;
}
