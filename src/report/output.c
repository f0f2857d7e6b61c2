#include "report/output.h"

#include "base/containers.h"
#include "base/json_build.h"
#include "base/stream.h"
#include "base/text.h"
#include "platform/output_file.h"
#include "platform/terminal.h"
#include "report/destinations.h"

#include <string.h>

static bool has_destination(const Settings *settings, bool (*suits)(const Destination *destination)) {
    Destination *destinations = NULL;
    Error error;
    bool valid = destinations_find(settings, &destinations, &error), found = false;
    for (size_t i = 0; valid && i < arrlenu(destinations); i++)
        found |= suits(&destinations[i]);
    arrfree(destinations);
    return found;
}

static bool is_json(const Destination *destination) {
    return destination->write == format_json;
}

static bool shows_thumbnails(const Destination *destination) {
    return destination->write == format_html || (is_json(destination) && strcmp(destination->path, "-") != 0);
}

static bool shows_progress(const Destination *destination) {
    return destination->write && destination->write != format_trace &&
           output_file_is_regular(destination->path);
}

bool output_wants_thumbnails(const Settings *settings) {
    return has_destination(settings, shows_thumbnails);
}

bool output_wants_json(const Settings *settings) {
    return has_destination(settings, is_json);
}

bool output_wants_progress(const Settings *settings) {
    return has_destination(settings, shows_progress);
}

static bool overwrites_nothing(const Destination *destinations, const char *const *inputs, size_t input_count,
                               Error *error) {
    for (size_t i = 0; i < arrlenu(destinations); i++) {
        const char *path = destinations[i].path;
        for (size_t input = 0; input < input_count; input++)
            if (output_file_exists(path) && output_file_same(path, inputs[input]))
                return error_set(error, "%s is an input, and would be overwritten; name another output",
                                 path);
        for (size_t other = 0; other < i; other++)
            if (output_file_same(path, destinations[other].path))
                return error_set(error, "%s is named as an output twice", path);
    }
    return true;
}

ExitCode output_check(const Settings *settings, const char *const *inputs, size_t input_count, Error *error) {
    Destination *destinations = NULL;
    bool valid = destinations_find(settings, &destinations, error) &&
                 overwrites_nothing(destinations, inputs, input_count, error);
    ExitCode code = valid ? EXIT_DONE : EXIT_BAD_INPUT;
    for (size_t i = 0; code == EXIT_DONE && i < arrlenu(destinations); i++)
        if (!output_file_check(destinations[i].path, error))
            code = EXIT_CASE_FAILED;
    arrfree(destinations);
    return code;
}

// "shot.png" becomes "shot-07.png", with digits enough for the files to sort.
static char *numbered_path(const char *path, size_t number, size_t count) {
    const char *dot = destination_extension(path);
    return text_format("%.*s-%0*zu%s", (int)(dot - path), path, snprintf(NULL, 0, "%zu", count), number, dot);
}

static void put_screenshots(OutputQueue *queue, const char *path, const ResultGrid *grid) {
    Entry *entries = grid_entries(grid);
    size_t count = arrlenu(entries);
    for (size_t i = 0; i < count; i++) {
        Blob picture = entries[i].measured->blobs[BLOB_SCREENSHOT];
        char *own_path = count > 1 ? numbered_path(path, i + 1, count) : text_copy(path);
        char *name = grid_unique_name(grid, &entries[i]);
        if (picture.bytes)
            output_queue_put(queue, own_path, picture.bytes, picture.size);
        if (picture.bytes && !*queue->failures.text && count > 1)
            error_print("%s shows %s", own_path, name);
        // An older picture would pass for this run's.
        if (!picture.bytes && output_file_exists(own_path)) {
            error_print("%s has no picture, so the older %s is removed", name, own_path);
            output_queue_remove(queue, own_path);
        }
        free(name);
        free(own_path);
    }
    arrfree(entries);
}

static bool is_dry_run(const Report *report) {
    return report->result_count && report->results->dry_run;
}

// An older file would pass for this run's, so even a run without figures replaces it. A dry run is no run.
static bool spares_old_file(const Destination *destination, const Report *report) {
    return is_dry_run(report) && output_file_exists(destination->path);
}

// So that a later report of the file fails too.
static void store_outcome(const Report *report) {
    bool failed = false;
    for (size_t i = 0; i < arrlenu(report->checks); i++)
        failed |= report->checks[i].status == STATUS_FAILED;
    if (report->json && report->checks)
        json_put(report->json, "failed_gate", cJSON_CreateBool(failed));
}

static void put_document(OutputQueue *queue, const Destination *destination, FormatInput *input) {
    input->color = !strcmp(destination->path, "-") && terminal_wants_color(stdout);
    Stream stream;
    destination->write(stream_open(&stream), input);
    char *text = stream_close(&stream);
    output_queue_put(queue, destination->path, text, stream.size);
    free(text);
}

bool output_write(const Settings *settings, const Report *report, Error *error) {
    Destination *destinations = NULL;
    FormatInput input = {.report = report, .grid = grid_make(report->results, report->result_count)};
    OutputQueue queue = {.is_last_chance = true};
    store_outcome(report);
    bool found = destinations_find(settings, &destinations, error);
    for (const Destination *next = destinations; found && next < destinations + arrlenu(destinations);
         next++) {
        if (spares_old_file(next, report))
            error_print("nothing was measured, so %s stays as it was", next->path);
        else if (next->write)
            put_document(&queue, next, &input);
        else if (!is_dry_run(report))
            put_screenshots(&queue, next->path, &input.grid);
    }
    grid_finish(&input.grid);
    arrfree(destinations);
    return output_queue_finish(&queue, settings->timeout, error) && found;
}

void output_save_progress(const Settings *settings, const Report *report) {
    Destination *destinations = NULL;
    OutputQueue queue = {0};
    Error ignored;
    FormatInput input = {.report = report, .grid = grid_make(report->results, report->result_count)};
    bool found = destinations_find(settings, &destinations, &ignored);
    for (const Destination *next = destinations; found && next < destinations + arrlenu(destinations); next++)
        if (shows_progress(next) && !spares_old_file(next, report))
            put_document(&queue, next, &input);
    grid_finish(&input.grid);
    arrfree(destinations);
    output_queue_finish(&queue, 0, &ignored);
}

void output_save_result(const Settings *settings, const Result *result) {
    Result snapshot = result_snapshot(result);
    output_save_progress(settings, &(Report){.results = &snapshot, .result_count = 1});
    arrfree(snapshot.cases);
}
