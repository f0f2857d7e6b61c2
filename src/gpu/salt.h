#pragma once

#include <stdint.h>

// A number to put into a shader, so that no cache has seen it.
uint64_t salt_next(void);
