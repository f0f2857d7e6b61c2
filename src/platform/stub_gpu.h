// Mesa's drivers for real GPUs, over its drm-shim: a kernel interface that executes nothing.
#pragma once

#include "base/error.h"

#include <stddef.h>

// The variable that names a folder of drivers, in place of the one that scripts/stub-drivers fills.
#define STUB_DRIVERS_VARIABLE "DCBENCH_STUB_DRIVERS"

typedef struct {
    const char *name, *gpus;
    const char *library, *shim;
    const char *chip_variable; // NULL if the shim has one chip.
    const char *usual_chip;
} StubDriver;

extern const StubDriver stub_drivers[];
extern const size_t stub_driver_count;

// What a worker process needs to run on one. It owns its strings.
typedef struct {
    char *name;                   // "radv:navi21"
    char *library;                // The driver.
    char **environment, **linker; // As in a Launch (platform/process.h).
} StubGpu;

// Appends to a growable array, for a list such as "radv:navi21,turnip". `folder` is NULL for the usual one.
bool stub_gpus_find(const char *list, const char *folder, StubGpu **gpus, Error *error);
void stub_gpus_free(StubGpu *gpus);
