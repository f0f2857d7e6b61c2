// The search for the number of objects whose frame takes a given time. Rough measurements, of one round each,
// come near it; then full ones confirm it, or correct it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CAPACITY_MOST_ROUGH_STEPS = 12, CAPACITY_MOST_CONFIRMATIONS = 3 };

typedef struct {
    uint32_t objects;
    double frame_ms; // INFINITY if the device would not take so many.
    bool rough;
} CapacityPoint;

typedef struct {
    double budget_ms;
    uint32_t fewest, most; // Objects that the case can have.
} CapacityGoal;

typedef struct {
    uint32_t objects;
    bool settled; // Another measurement like the last one would not bring it nearer.
} CapacityStep;

// Whether a frame is as near the budget as measuring can get it.
bool capacity_is_met(double budget_ms, double frame_ms);
// Whether a frame makes a better answer than another: the nearer, unless that one plainly does not fit.
bool capacity_is_better(double budget_ms, double frame_ms, double other_ms);

// What to measure after these points, of which there is at least one; the last is the most trusted.
CapacityStep capacity_next(CapacityGoal goal, const CapacityPoint *points, size_t count);
