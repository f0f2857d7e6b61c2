// What differs between two sides besides their times, in sentences.
#pragma once

#include "result/result.h"

// These add to a growable array (base/containers.h) of sentences, each only once.
void differences_of_devices(char ***sentences, const DeviceInfo *base, const DeviceInfo *new);
// Of two results that share no case.
void differences_of_disjoint_runs(char ***sentences, const Result *base, const Result *new);
// Variables, machine and method.
void differences_of_runs(char ***sentences, const Result *base, const Result *new);
// Options and pictures.
void differences_of_cases(char ***sentences, const CaseResult *base, const CaseResult *new);

// Why two cases' frames are not alike; free() it.
char *differences_of_workloads(const CaseResult *base, const CaseResult *new);
// For two runs. The sides of `ab` take turns on one core, and so share its clock.
void differences_of_clocks(char ***sentences, const CaseResult *base, const CaseResult *new);
