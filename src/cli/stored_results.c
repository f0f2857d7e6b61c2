#include "cli/stored_results.h"

#include "base/containers.h"
#include "platform/input.h"
#include "platform/jobs.h"
#include "report/output.h"
#include "result/json.h"

typedef struct {
    const char *path, *left_out;
    Result *results;
    bool was_read;
    Error error;
} StoredFile;

static void read_file(void *files, size_t number) {
    StoredFile *file = (StoredFile *)files + number;
    file->was_read = result_read_all(file->path, &file->results, &file->left_out, &file->error);
}

// The first fault in the order of the files is the one that is named.
static bool read_batch(const char **paths, size_t count, bool names_left_out, Result **results,
                       Error *error) {
    StoredFile *files = memory_alloc(count, sizeof *files);
    for (size_t i = 0; i < count; i++)
        files[i].path = paths[i];
    jobs_run(read_file, files, count, NULL);
    bool read = true;
    for (StoredFile *file = files; file < files + count; file++) {
        for (size_t i = 0; i < arrlenu(file->results); i++)
            arrput(*results, file->results[i]);
        arrfree(file->results);
        read =
            read && (file->was_read || error_set(error, "%s", file->error.text)) &&
            (results_are_within_limits(*results, error) || error_prefix(error, "%s", input_name(file->path)));
        if (read && file->left_out && names_left_out)
            error_print("%s: report leaves out %s", input_name(file->path), file->left_out);
    }
    free(files);
    return read;
}

// Files are read together only while they take no more memory than one large file would.
static size_t batch_size(const char **paths, size_t left) {
    enum { BATCH_BYTES = 64 << 20, MOST_FILES = 256 };
    size_t count = 1;
    for (uint64_t bytes = input_size(*paths);
         count < MIN(left, MOST_FILES) && (bytes += input_size(paths[count])) <= BATCH_BYTES;)
        count++;
    return count;
}

static ExitCode read_all(const Invocation *invocation, bool names_left_out, Result **results, Error *error) {
    const char **paths = invocation->operands;
    if (!arrlenu(paths)) {
        error_format(error, "this command needs a result file; make one with --output=FILE.json");
        return EXIT_BAD_INPUT;
    }
    ExitCode code = output_check(&invocation->settings, paths, arrlenu(paths), error);
    for (size_t first = 0, count; code == EXIT_DONE && first < arrlenu(paths); first += count) {
        count = batch_size(paths + first, arrlenu(paths) - first);
        if (!read_batch(paths + first, count, names_left_out, results, error))
            code = EXIT_BAD_INPUT;
    }
    return code;
}

ExitCode stored_results_show(const Invocation *invocation, bool names_left_out, ResultsShow *show,
                             Error *error) {
    Result *results = NULL;
    ExitCode code = read_all(invocation, names_left_out, &results, error);
    if (code == EXIT_DONE)
        code = show(invocation, &results, error);
    for (size_t i = 0; i < arrlenu(results); i++)
        result_finish(&results[i]);
    arrfree(results);
    return code;
}
