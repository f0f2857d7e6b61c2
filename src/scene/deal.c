#include "scene/deal.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// Rounded to a float, since C libraries differ in the last digit of a power.
static double weight_of(const Options *group, uint32_t asset) {
    return (float)pow(asset + 1, -group->skew);
}

static double total_weight(const Options *group) {
    double total = 0;
    for (uint32_t asset = 0; asset < MIN(group->meshes, group->draws); asset++)
        total += weight_of(group, asset);
    return total;
}

double deal_commonest_share(const Options *group) {
    return 1 / total_weight(group);
}

// Each asset gets its share to within one batch, so only the order is left to chance.
static uint32_t *place_assets(const Options *group, Random *random) {
    uint32_t batches = (group->draws + group->batch - 1) / group->batch, asset = 0;
    uint32_t *order = memory_alloc(batches, sizeof *order), *assets = memory_alloc(batches, sizeof *assets);
    random_order(random, order, batches);
    double step = total_weight(group) / batches, reached = weight_of(group, 0);
    for (uint32_t i = 0; i < batches; i++) {
        while (reached < (i + 0.5) * step)
            reached += weight_of(group, ++asset);
        assets[order[i]] = asset;
    }
    free(order);
    return assets;
}

Dealer dealer_start(const Options *group, Random random) {
    Dealer dealer = {group, .random = random};
    if (group->pattern == PATTERN_ASSETS)
        dealer.assets = place_assets(group, &dealer.random);
    return dealer;
}

static Look look_of_batch(Dealer *dealer, uint32_t batch) {
    const Options *group = dealer->group;
    Look look = {0};
    if (dealer->assets) {
        look.mesh = dealer->assets[batch];
        look.material = look.mesh % group->materials;
        look.shader = look.material % group->shaders;
    } else if (group->pattern == PATTERN_RANDOM) {
        look.shader = random_below(&dealer->random, group->shaders);
        look.material = random_below(&dealer->random, group->materials);
    } else if (group->pattern != PATTERN_SAME) {
        look.shader = group->pattern == PATTERN_SHADER ? batch % group->shaders : 0;
        look.material = batch % group->materials;
    }
    return look;
}

Look dealer_next(Dealer *dealer) {
    const Options *group = dealer->group;
    uint32_t number = dealer->dealt++;
    if (number % group->batch == 0)
        dealer->look = look_of_batch(dealer, number / group->batch);
    if (!dealer->assets)
        dealer->look.mesh = number % group->meshes;
    return dealer->look;
}

void dealer_finish(Dealer *dealer) {
    free(dealer->assets);
}
