// The search for the number of objects whose frame takes a given time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How far from the budget a frame may lie and still count as having met it.
#define CAPACITY_TOLERANCE 0.04

typedef struct {
    uint32_t objects;
    double frame_ms; // INFINITY if the device would not take so many.
} CapacityPoint;

typedef struct {
    double budget_ms;
    uint32_t fewest, most; // Objects that the case can have.
} CapacityGoal;

bool capacity_is_met(CapacityGoal goal, double frame_ms);

// The count to try after these points, of which there is at least one; the last is the most trusted. It is a
// count among them if there is nothing nearer to try: the budget is met, or lies between two neighbouring
// counts (then the lower), or beyond the fewest or the most.
uint32_t capacity_next(CapacityGoal goal, const CapacityPoint *points, size_t count);
