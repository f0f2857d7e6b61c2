// A comparison as a report: sections, checks and JSON.
#pragma once

#include "analysis/comparison.h"
#include "options/settings.h"

#include <cJSON.h>

// Writes every output, and gives the command's exit code.
ExitCode verdicts_write(const Comparison *comparison, const Settings *settings, Error *error);

// `notes` is a growable array (base/containers.h). Release with cJSON_Delete().
cJSON *verdicts_json(const Comparison *comparison, char *const *notes);
