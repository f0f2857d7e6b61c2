#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "cli/command.h"
#include "import/capture_file.h"
#include "platform/input.h"
#include "platform/output_file.h"
#include "report/destinations.h"

#include <string.h>

static ExitCode check_outputs(const char *const *outputs, const char *capture, Error *error) {
    for (size_t i = 0; i < arrlenu(outputs); i++) {
        const char *path = destination_path(outputs[i]);
        if (output_file_same(path, capture)) {
            error_format(error, "--output: %s is the capture itself; name another file", path);
            return EXIT_BAD_INPUT;
        }
        if (!output_file_check(path, error))
            return EXIT_CASE_FAILED;
    }
    return EXIT_DONE;
}

static bool write_output(const Settings *settings, const Imported *imported, Stream *notes, Error *error) {
    Stream stream;
    if (settings->list) {
        imported_write_runs(stream_open(&stream), notes, imported);
    } else {
        imported_write_scene(stream_open(&stream), imported);
        imported_write_summary(notes, imported);
    }
    char *text = stream_close(&stream);
    OutputQueue queue = {0};
    for (size_t i = 0; i < MAX(arrlenu(settings->output), 1); i++)
        output_queue_put(&queue, settings->output ? destination_path(settings->output[i]) : "-", text,
                         stream.size);
    free(text);
    return output_queue_finish(&queue, settings->timeout, error);
}

static ExitCode run(const Invocation *invocation, Error *error) {
    if (arrlen(invocation->operands) != 1) {
        error_format(error, "import takes one CAPTURE: a .gfxr file, the JSON that gfxrecon-convert makes of "
                            "one, or - for standard input");
        return EXIT_BAD_INPUT;
    }
    FrameChoice choice = {invocation->settings.frame, invocation->settings.list};
    if (choice.lists && (choice.frame || invocation->settings.output)) {
        error_format(error, "--list shows every frame and makes no scene; leave out --frame and --output");
        return EXIT_BAD_INPUT;
    }
    const char *capture = invocation->operands[0];
    ExitCode code = check_outputs(invocation->settings.output, capture, error);
    if (code != EXIT_DONE)
        return code;
    Imported imported;
    Stream notes;
    stream_open(&notes);
    if (!capture_file_read(capture, choice, &imported, error)) {
        error_format_prefix(error, "%s", input_name(capture));
        code = EXIT_BAD_INPUT;
    } else if (write_output(&invocation->settings, &imported, &notes, error)) {
        fputs(notes.text, stderr);
    } else {
        code = EXIT_CASE_FAILED;
    }
    free(stream_close(&notes));
    imported_finish(&imported);
    return code;
}

const Command command_import = {
    .name = "import",
    .operands = "CAPTURE",
    .summary = "A scene made from a captured frame of a real program.",
    .run = run,
};
