#include "cli/stored_results.h"

#include "base/containers.h"
#include "platform/input.h"
#include "report/output.h"
#include "result/json.h"

static ExitCode read_all(const Invocation *invocation, bool names_left_out, Result **results, Error *error) {
    const char **paths = invocation->operands;
    if (!arrlenu(paths)) {
        error_format(error, "this command needs a result file; make one with --output=FILE.json");
        return EXIT_BAD_INPUT;
    }
    ExitCode code = output_check(&invocation->settings, paths, arrlenu(paths), error);
    for (size_t i = 0; code == EXIT_DONE && i < arrlenu(paths); i++) {
        const char *left_out;
        if (!result_read_all(paths[i], results, &left_out, error))
            return EXIT_BAD_INPUT;
        if (left_out && names_left_out)
            error_print("%s: report leaves out %s", input_name(paths[i]), left_out);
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
