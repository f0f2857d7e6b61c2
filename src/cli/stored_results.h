// What the commands share whose operands are any number of result files.
#pragma once

#include "cli/command.h"
#include "result/result.h"

// It may change the growable array (base/containers.h).
typedef ExitCode ResultsShow(const Invocation *invocation, Result **results, Error *error);

// Checks the outputs, reads the files, shows them, and releases them. `names_left_out` says what a stored
// answer holds beyond its results.
ExitCode stored_results_show(const Invocation *invocation, bool names_left_out, ResultsShow *show,
                             Error *error);
