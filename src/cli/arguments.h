// The command line, read against the option tables.
#pragma once

#include "cli/command.h"
#include "options/assignment.h"

// Its arrays are growable ones (base/containers.h); operands and text settings point into argv.
typedef struct {
    const Command *command;
    bool command_named, help, version;
    Settings settings;
    MetricSet metrics; // Of --metrics.
    Assignment *flags; // Of workload and technique.
    const char **operands;
    char *command_line; // As results record it.
} Arguments;

// The caller finishes the arguments, whatever the outcome.
bool arguments_parse(int argc, char **argv, Arguments *arguments, Error *error);
void arguments_finish(Arguments *arguments);
