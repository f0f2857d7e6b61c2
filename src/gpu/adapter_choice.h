// Which device --device means.
#pragma once

#include "gpu/adapter.h"

// `wanted` is an index, a UUID, a PCI address, a name or a part of one; or NULL for the best usable device.
// NULL, with the choices, unless it picks exactly one. That one may be unusable.
const Adapter *adapters_pick(const Adapter *adapters, const char *wanted, Error *error);
