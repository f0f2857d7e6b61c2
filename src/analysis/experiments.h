// Copies of a case that each lack some of its work.
#pragma once

#include "analysis/diagnosis.h"

typedef struct {
    const char *name;  // "resolution"
    const char *label; // "1/64 of the pixels"
    unsigned cuts;
} ExperimentInfo;

extern const ExperimentInfo experiment_table[EXPERIMENT_COUNT];

typedef struct {
    Case *cases;                      // A growable array (base/containers.h) of the distinct ones.
    size_t index[EXPERIMENT_COUNT];   // Of each experiment's case.
    DrawList lists[EXPERIMENT_COUNT]; // Which the cases borrow, so this struct must not move.
} Experiments;

// Resolves `auto` once, so that it is the same in all of them.
void experiments_init(Experiments *experiments, const Case *spec);
void experiments_finish(Experiments *experiments);

// From a result of just these cases.
Findings experiments_findings(const Experiments *experiments, const Result *result);
// False if it would change nothing, or nothing that an earlier one does not.
bool experiments_is_distinct(const Experiments *experiments, Experiment id);
