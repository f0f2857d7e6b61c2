// Whether a device can run a resolved case, decided before anything is created.
#pragma once

#include "gpu/gpu.h"
#include "options/case.h"
#include "options/settings.h"

FeatureSet support_features(const Case *spec, View view);
// `force` allows a case that seems too large or too slow.
bool support_check(const Gpu *gpu, const Case *spec, View view, bool force, Error *reason);
