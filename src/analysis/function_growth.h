// Where one count of instructions grew over another.
#pragma once

#include "platform/callgrind.h"
#include "result/result.h"

// A growable array (base/containers.h) of the functions that explain most of it, with what each gained. The
// largest gain comes first.
FunctionCount *function_growth(const CaseResult *base, const CaseResult *new);
