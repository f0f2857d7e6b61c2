// The Vulkan functions that a capture calls, numbered as they first appear.
#pragma once

#include "options/other_calls.h"

// Only for a function that is not counted.
#define NO_FUNCTION UINT32_MAX

typedef struct {
    uint32_t number;
    uint32_t row; // That of its stem, as call_names_know() gave it; else 0.
    bool is_command;
} Function;

// A zeroed one is empty.
typedef struct {
    struct {
        char *key;
        uint32_t value;
    } * rows; // A hash map (base/containers.h), by stem.
    struct {
        char *key;
        Function value;
    } * functions;   // Another, by whole name.
    CallName *names; // A growable array, by number.
} CallNames;

// `stem` is borrowed.
void call_names_know(CallNames *names, const char *stem, uint32_t row);
Function call_names_find(CallNames *names, const char *name);
void call_names_finish(CallNames *names);
