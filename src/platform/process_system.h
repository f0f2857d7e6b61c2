// What each system does for process.c.
#pragma once

#include "platform/process.h"

#define WORKER_FLAG "--worker-on-channel"

// True as soon as it has ended.
bool process_ends_within(Process *process, double seconds);
void process_kill(const Process *process);
// For one that has ended: false, with what became of it, unless it exited with 0.
bool process_exited_well(const Process *process, Error *cause);
void process_release(const Process *process);

// Copies a file descriptor to one that no child gets, and that is no standard stream's. Negative on failure.
int process_keep_descriptor(int descriptor);
// Makes standard output a copy of standard error.
void process_send_output_to_errors(void);
