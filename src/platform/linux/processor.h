// The processor's name.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// From a file like /proc/cpuinfo. Arm cores of several kinds are each named, with their number. False if the
// file does not say.
bool processor_describe(const char *path, char *name, size_t size);
