// What POSIX leaves to each system about a child that is a fresh copy of this program.
#pragma once

#include <stdbool.h>

#define CHILD_NAME "dcbench"

// The first is called after the fork, and the second after the exec. From one of them on, the child ends with
// its parent.
void child_tie_to_parent(void);
void child_settle(void);

// A path to the running program, and whether starting that gives a copy of it.
const char *child_program(void);
bool child_can_exec(void);
