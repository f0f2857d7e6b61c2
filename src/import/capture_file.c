#include "import/capture_file.h"

#include "base/text.h"
#include "import/records.h"
#include "platform/input.h"
#include "platform/tool.h"

#include <stdlib.h>
#include <string.h>

#define CONVERTER "gfxrecon-convert"

static int peek(FILE *stream) {
    return ungetc(getc(stream), stream);
}

// Version 1 must be asked for JSON Lines, and version 0.9 refuses the flag that does so.
static bool converter_takes_format(bool *takes, Error *error) {
    Tool tool;
    Error cause;
    if (!tool_start(&tool, (const char *[]){CONVERTER, "--help", NULL}, &cause))
        return error_set(error,
                         "a .gfxr file needs " CONVERTER
                         " on PATH (%s); install the package gfxreconstruct or "
                         "the Vulkan SDK, or convert it elsewhere and import the JSON",
                         cause.text);
    *takes = false;
    for (char line[256]; fgets(line, sizeof line, tool.output);)
        *takes |= strstr(line, "--format") != NULL;
    tool_finish(&tool, &cause);
    return true;
}

static bool read_converted(const char *path, FrameChoice choice, Imported *imported, Error *error) {
    bool takes_format;
    if (!converter_takes_format(&takes_format, error))
        return false;
    char *operand = text_format("%s%s", *path == '-' ? "./" : "", path);
    const char *arguments[] = {CONVERTER, "--output", "stdout", operand, takes_format ? "--format" : NULL,
                               "jsonl",   NULL};
    Tool tool;
    bool started = tool_start(&tool, arguments, error);
    free(operand);
    if (!started)
        return error_prefix(error, CONVERTER);
    bool read =
        peek(tool.output) != EOF
            ? capture_read(tool.output, choice, imported, error)
            : error_set(error, "the converter found no call in it: it is damaged, or cut off at its start");
    Error cause;
    if (tool_finish(&tool, &cause))
        return read;
    // Whatever stopped it, the frames before that are whole.
    if (read)
        error_print(CONVERTER " %s, so the capture may have more frames", cause.text);
    return read || error_prefix(error, CONVERTER " %s", cause.text);
}

// Takes nothing from a stream that may be JSON, since a pipe could not give it back.
static bool is_binary(FILE *stream) {
    char magic[sizeof GFXR_MAGIC] = "";
    return peek(stream) == *GFXR_MAGIC && fgets(magic, sizeof magic, stream) && !strcmp(magic, GFXR_MAGIC);
}

bool capture_file_read(const char *path, FrameChoice choice, Imported *imported, Error *error) {
    *imported = (Imported){0};
    if (!strcmp(path, "-"))
        return capture_read(stdin, choice, imported, error);
    FILE *stream = input_open(path, error);
    if (!stream)
        return false;
    bool read = is_binary(stream) ? read_converted(path, choice, imported, error)
                                  : capture_read(stream, choice, imported, error);
    fclose(stream);
    return read;
}
