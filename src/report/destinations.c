#include "report/destinations.h"

#include "base/containers.h"
#include "platform/path.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    FormatWriter *write;
    const char *extension; // Besides the name; either serves as both.
} Format;

#define FORMAT_ROW(name, extension) {#name, format_##name, extension},
static const Format FORMATS[] = {FORMAT_LIST(FORMAT_ROW)};

static bool is_named(const char *name, const char *text, size_t length) {
    return name && strlen(name) == length && !strncasecmp(name, text, length);
}

// The name ends at `end`, or with the text.
static FormatWriter *writer_named(const char *text, const char *end) {
    text += strspn(text, " ");
    size_t length = strcspn(text, end);
    while (length && text[length - 1] == ' ')
        length--;
    for (const Format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++)
        if (is_named(format->name, text, length) || is_named(format->extension, text, length))
            return format->write;
    return NULL;
}

static bool list_formats(Error *error) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        error_format(error, "%s%s%s", error->text, i ? ", " : "; the formats are ", FORMATS[i].name);
    return false;
}

const char *destination_extension(const char *path) {
    const char *dot = strrchr(path_last_part(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *destination_path(const char *output) {
    const char *colon = strchr(output, ':');
    return colon && writer_named(output, ":") ? colon + 1 : output;
}

static bool parse_output(const char *text, Destination *destination, Error *error) {
    const char *colon = strchr(text, ':'), *dot = strrchr(text, '.');
    *destination = (Destination){destination_path(text), NULL};
    if (destination->path != text) {
        destination->write = writer_named(text, ":");
        return *destination->path ||
               error_set(error, "--output=%s: a file's name must follow the colon", text);
    }
    // A word before a colon is more likely a misspelt format than a part of a name. One letter is a drive.
    if (colon && colon != text + 1 && colon == text + strspn(text, "abcdefghijklmnopqrstuvwxyz")) {
        error_format(error, "--output=%s: no format is named \"%.*s\"", text, (int)(colon - text), text);
        return list_formats(error);
    }
    destination->write = dot ? writer_named(dot + 1, "") : NULL;
    if (destination->write)
        return true;
    error_format(error, "--output=%s: the extension names no format, so write FORMAT:FILE", text);
    return list_formats(error);
}

// A name without an extension, such as a pipe's, promises nothing.
static bool check_screenshot(const char *path, Error *error) {
    const char *dot = destination_extension(path);
    return !*dot || !strcasecmp(dot, ".png") ||
           error_set(error, "--screenshot=%s: the picture is a PNG, so its name must end in .png", path);
}

bool destinations_find(const Settings *settings, Destination **destinations, Error *error) {
    for (size_t i = 0; i < arrlenu(settings->output); i++)
        if (!parse_output(settings->output[i], arraddnptr(*destinations, 1), error))
            return false;
    if (settings->trace)
        arrput(*destinations, ((Destination){settings->trace, format_trace}));
    if (settings->screenshot && !check_screenshot(settings->screenshot, error))
        return false;
    if (settings->screenshot)
        arrput(*destinations, ((Destination){settings->screenshot, NULL}));
    FormatWriter *write = settings->format ? writer_named(settings->format, "") : format_table;
    arrput(*destinations, ((Destination){"-", write}));
    if (write)
        return true;
    error_format(error, "--format: no format is named \"%s\"", settings->format);
    return list_formats(error);
}
