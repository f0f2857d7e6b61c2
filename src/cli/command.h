// Each file cli/command_NAME.c defines `const Command command_NAME`; the build lists them.
#pragma once

#include "options/assignment.h"
#include "options/case.h"
#include "options/settings.h"
#include "options/shard.h"
#include "result/metrics.h"

// The command line, parsed and checked.
typedef struct {
    Settings settings;
    const char **operands; // A growable array (base/containers.h), like `cases`.
    Case *cases; // For a command that takes scenes: swept, filtered, sharded and unresolved; maybe none.
    const Assignment *flags;  // Of workload and technique; growable too.
    Shard shard;              // That `cases` are.
    MetricSet metrics;        // Of --metrics.
    const char *command_line; // As results record it.
    const char **scene_paths; // A growable array of the scene files that were read, folders' too.
} Invocation;

typedef struct {
    const char *name;
    const char *operands;      // For the usage line: "BASE.json NEW.json".
    const char *summary;       // A sentence.
    bool takes_scenes;         // And with them, workload and technique flags.
    bool takes_calls;          // Among those scenes.
    bool takes_stub_list;      // More than one --stub-gpu.
    const char *default_scene; // Runs when there is neither a scene nor such a flag; NULL for the defaults.
    // An error that is left with text is printed by the caller.
    ExitCode (*run)(const Invocation *invocation, Error *error);
} Command;

extern const Command *const commands[];
extern const size_t command_count;

// The command that runs when none is named.
#define DEFAULT_COMMAND "measure"

// NULL if there is none.
const Command *command_find(const char *name);
// Whether it has a flag for this row of either table.
bool command_takes(const Command *command, const Option *option);
