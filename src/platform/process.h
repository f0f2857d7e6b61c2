// Children that are fresh copies of this program, and that never outlive it.
#pragma once

#include "base/error.h"
#include "platform/channel.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define PROCESS_CHECKS_LEAKS 1
#else
#define PROCESS_CHECKS_LEAKS 0
#endif

typedef struct {
    intptr_t id; // On Windows, its handle.
    ChannelEnd channel;
    int status; // Once `ended`, where the system does not keep it.
    bool ended;
} Process;

// What a child does, given its end of the channel. It does not return.
typedef void ProcessMain(ChannelEnd end);

typedef struct {
    const char *const *environment; // A growable array (base/containers.h) of NAME=VALUE, laid over ours.
    char *const *linker; // Growable too: a dynamic linker to use in place of the system's, and its flags.
    bool under_callgrind;
} Launch;

// The child's standard output is our standard error.
bool process_start(Process *process, ProcessMain *serve, Launch launch, Error *error);
// Runs `serve` if these are the arguments of such a child.
void process_serve_if_child(int argc, char **argv, ProcessMain *serve);

bool process_has_ended(Process *process);
// Gives the child this long to end, then kills it, and waits until it is gone.
// False, with what became of it, unless it exited by itself with 0.
bool process_finish(Process *process, double grace_s, Error *cause);

// Between these two, what this process prints on standard output goes to standard error.
int process_divert_output(void);
void process_restore_output(int diverted);
// Makes standard output a copy of standard error, for good.
void process_send_output_to_errors(void);

// What each system does for the functions above.

#define WORKER_FLAG "--worker-on-channel"

// In a child, before it serves.
void process_settle_child(ChannelEnd end);
// True as soon as it has ended.
bool process_ends_within(Process *process, double seconds);
void process_kill(const Process *process);
// For one that has ended: false, with what became of it, unless it exited with 0.
bool process_exited_well(const Process *process, Error *cause);
void process_release(const Process *process);

// Copies a file descriptor to one that no child gets, and that is no standard stream's. Negative on failure.
int process_keep_descriptor(int descriptor);
