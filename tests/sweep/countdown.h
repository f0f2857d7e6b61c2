// A library to preload, which fails one allocation or one Vulkan call of a run. tests/sweep/run sets:
//
//   SWEEP_KIND      allocation or vulkan.
//   SWEEP_COUNTER   A file of 8 bytes, in which all processes of the run count together.
//   SWEEP_FAIL      The number of the one that fails, from 1.
//   SWEEP_LOADER    The path of the real Vulkan loader.
#pragma once

#include <stdbool.h>

#define EXPORTED __attribute__((visibility("default")))

typedef enum { KIND_NONE, KIND_ALLOCATION, KIND_VULKAN } Kind;

extern Kind swept_kind;

// Counts one more, and says whether it is to fail.
bool countdown_ends(void);

// The library that holds this code, or "" for the program.
const char *file_of(void *address);
bool is_in_program(void *address);
