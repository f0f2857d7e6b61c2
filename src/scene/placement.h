// Where a group's objects lie, how large they are and how they are turned.
#pragma once

#include "base/random.h"
#include "options/options.h"
#include "scene/object.h"

// Picks an exact share of a known number of items, at random, one item at a time.
typedef struct {
    uint32_t wanted, left;
} Lottery;

typedef struct {
    Random random;
    Lottery visible, moving, varying;
    uint32_t rows, cells, next_cell;
    float aspect, scale, stretch, radius;
} Placer;

void placer_init(Placer *placer, const Options *group, uint32_t count, uint64_t seed);

// Fills all of the next object but its material. True if it moves.
bool placer_next(Placer *placer, bool flat, float depth, ObjectConstants *object);
