#include "result/privacy.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/stream.h"
#include "base/text.h"
#include "platform/identity.h"
#include "result/steering.h"

#include <ctype.h>
#include <stdlib.h>

// Either counts on every system, since a result may be read on another than the one that wrote it.
static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

// "C:" before a slash has two letters.
static size_t drive_length(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':' && is_slash(path[2]) ? 2 : 0;
}

// Of the part of a path that comes before its last name.
static size_t folder_length(const char *path, size_t length) {
    while (length && is_slash(path[length - 1]))
        length--;
    while (length && !is_slash(path[length - 1]))
        length--;
    return length;
}

char *privacy_path(const char *path) {
    char *name = text_copy(path + folder_length(path, strlen(path)));
    identity_remove(name);
    return name;
}

// "/opt/mesa/lvp.json" becomes "[1a2b]/lvp.json". Sixteen bits tell two folders apart, but cannot name one.
static void put_path_list(Stream *out, const char *paths) {
    while (*paths) {
        size_t drive = drive_length(paths), length = drive + strcspn(paths + drive, ":;"),
               folder = folder_length(paths, length);
        if (folder)
            stream_printf(out, "[%04x]/", (unsigned)(hash_bytes(paths, folder, 0) & 0xffff));
        length += paths[length] != 0;
        stream_write(out, paths + folder, length - folder);
        paths += length;
    }
}

static Steering steering_of_assignment(const char *assignment) {
    size_t name_length = strcspn(assignment, "=");
    char *name = text_format("%.*s", (int)name_length, assignment);
    Steering steering = assignment[name_length] ? steering_of(name) : STEERING_NONE;
    free(name);
    return steering;
}

static char *public_variable(const char *assignment) {
    Steering steering = steering_of_assignment(assignment);
    if (steering == STEERING_NONE)
        return NULL;
    size_t name_length = strcspn(assignment, "=");
    bool keeps_value = steering == STEERING_KNOWN;
    Stream stream;
    stream_write(stream_open(&stream), assignment, name_length + keeps_value);
    if (keeps_value)
        put_path_list(&stream, assignment + name_length + 1);
    char *variable = stream_close(&stream);
    identity_remove(keeps_value ? variable + name_length + 1 : variable);
    utf8_make_printable(variable, false);
    return variable;
}

char *privacy_variable(const char *assignment) {
    char *spelt = text_copy(assignment);
    if (VARIABLES_IGNORE_CASE)
        for (char *letter = spelt; *letter && *letter != '='; letter++)
            *letter = (char)toupper((unsigned char)*letter);
    char *variable = public_variable(spelt);
    free(spelt);
    return variable;
}

char *privacy_stored_variable(const char *assignment) {
    char *variable = text_copy(assignment);
    if (steering_of_assignment(variable) != STEERING_KNOWN)
        variable[strcspn(variable, "=")] = 0;
    return variable;
}

static char *end_of_shell_word(char *word) {
    for (bool quoted = false; *word && (quoted || *word != ' '); word++) {
        quoted ^= *word == '\'';
        word += !quoted && *word == '\\' && word[1];
    }
    return word;
}

void privacy_clean_stored_command(char *command) {
    for (char *space = command; space && *(space = end_of_shell_word(space));) {
        char *word = space + 1, *end = end_of_shell_word(word);
        const char *value = word + strcspn(word, "=") + 1;
        if ((text_starts_with(word, "--base-env=") || text_starts_with(word, "--new-env=")) &&
            steering_of_assignment(value + (*value == '\'')) != STEERING_KNOWN)
            memmove(space, end, strlen(end) + 1);
        else
            space = end;
    }
}

// Not the slashes of an address, such as the specification's in a validation message.
static bool starts_a_path(const char *at, char before) {
    return drive_length(at) ||
           (is_slash(*at) && !(before == ':' && at[1] == '/') && isgraph((unsigned char)at[1]));
}

static char *find_path(char *text) {
    for (char *at = text; *at; at++)
        if ((at == text || strchr(" \t\n\"'`([<=,:;", at[-1])) &&
            starts_a_path(at, at == text ? ' ' : at[-1]))
            return at;
    return NULL;
}

// Windows' folders often have spaces in their names, so such a path reaches at least to its last backslash.
static size_t length_in_message(const char *path) {
    size_t length = drive_length(path), most = length + strcspn(path + length, "\t\n\":;");
    for (size_t at = length; *path != '/' && at < most; at++)
        length = path[at] == '\\' ? at : length;
    return length + strcspn(path + length, " \t\n\"'`:;");
}

char *privacy_message(const char *message) {
    char *text = text_copy(message);
    // Only beside a path: a host named "gpu" must not spoil "method=gpu" in a reason of our own.
    if (find_path(text))
        identity_remove(text);
    for (char *path = text; (path = find_path(path));) {
        size_t length = length_in_message(path), folder = folder_length(path, length);
        memmove(path, path + folder, strlen(path + folder) + 1);
        path += length - folder;
    }
    return text;
}
