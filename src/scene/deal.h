// Deals a group's shaders, materials and meshes out to its objects, as its pattern says.
#pragma once

#include "base/random.h"
#include "options/options.h"

// Counted from the group's first of each.
typedef struct {
    uint32_t shader, material, mesh;
} Look;

typedef struct {
    const Options *group;
    Random random;
    uint32_t *assets; // For each batch; NULL unless the pattern places assets.
    uint32_t dealt;
    Look look;
} Dealer;

Dealer dealer_start(const Options *group, Random random);
Look dealer_next(Dealer *dealer);
void dealer_finish(Dealer *dealer);

// The share of the objects that the commonest asset gets.
double deal_commonest_share(const Options *group);
