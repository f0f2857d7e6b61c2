// Counts instructions with valgrind's callgrind, in a process that was started under it.
#pragma once

#include "base/error.h"

typedef struct {
    char name[120]; // For code without a symbol, that of its library.
    double instructions;
} FunctionCount;

enum { LIMIT_FUNCTIONS = 1000 }; // That a result holds for one case.

// Of a growable array (base/containers.h); the largest first.
void function_counts_sort(FunctionCount *functions);

// False, with what to install.
bool callgrind_is_at_hand(Error *error);
// For a child that is about to exec: appends the program and flags to start through to a growable array.
void callgrind_prepare_child(const char ***arguments);

bool callgrind_is_running(void);
// Counting needs this on. Code runs several times faster while it is off.
void callgrind_instrument(bool on);
// Starts or stops counting on this thread. It does nothing without callgrind.
void callgrind_toggle(void);
// What was counted since the last call, times `weight`, is added to a growable array.
void callgrind_collect(FunctionCount **functions, double weight);
