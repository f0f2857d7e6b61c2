#pragma once

#include "platform/cores.h"

// What `devices`, a folder like /sys/devices, says of these cores.
CoreMap core_map_read(const CoreSet *allowed, const char *devices);
