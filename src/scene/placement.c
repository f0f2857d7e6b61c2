#include "scene/placement.h"

#include "base/memory.h"
#include "scene/mesh.h"

#include <math.h>

// Centres of visible objects keep this far inside the view, which leaves room for the motion.
#define SPREAD 0.95F
// Hidden objects stay out of the view whatever their `margin`.
#define WIDEST_MARGIN 8

static Lottery lottery_of(double share, uint32_t count) {
    return (Lottery){(uint32_t)llround(share * count), count};
}

static bool lottery_next(Lottery *lottery, Random *random) {
    bool won = random_below(random, lottery->left--) < lottery->wanted;
    lottery->wanted -= won;
    return won;
}

void placer_init(Placer *placer, const Options *group, uint32_t count, uint64_t seed) {
    double aspect = (double)group->size.width / group->size.height;
    double scale = sqrt(group->coverage * 4 * aspect);
    uint32_t rows = (uint32_t)MIN(MAX(llround(sqrt(count / aspect)), 1), count);
    *placer = (Placer){
        .random = {seed},
        .visible = lottery_of(group->visible, count),
        .moving = lottery_of(group->moving, count),
        .varying = lottery_of(group->vary, count),
        .rows = rows,
        .cells = count,
        .aspect = (float)aspect,
        .scale = (float)scale,
        .stretch = (float)group->stretch,
        .radius = (float)(scale * group->stretch * MESH_RADIUS),
    };
}

static float signed_unit(Random *random) {
    return 2 * random_unit(random) - 1;
}

// From a random quaternion, since sines and cosines differ between C libraries. A flat mesh faces the camera.
static void turn(Random *random, bool flat, float scale, float rows[3][4]) {
    float w = signed_unit(random), x = signed_unit(random), y = signed_unit(random), z = signed_unit(random);
    w += copysignf(0.01F, w);
    if (flat)
        x = y = 0;
    float s = 2 * scale / (w * w + x * x + y * y + z * z);
    float rotation[3][3] = {{scale - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                            {s * (x * y + w * z), scale - s * (x * x + z * z), s * (y * z - w * x)},
                            {s * (x * z - w * y), s * (y * z + w * x), scale - s * (x * x + y * y)}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            rows[row][column] = rotation[row][column];
}

// Along a diagonal, where a long triangle's bounds take in the most tiles.
static void stretch(float factor, float slope, float rows[3][4]) {
    float along = (factor + 1 / factor) / 2, across = slope * (factor - 1 / factor) / 2;
    for (int column = 0; column < 3; column++) {
        float x = rows[0][column], y = rows[1][column];
        rows[0][column] = along * x + across * y;
        rows[1][column] = across * x + along * y;
    }
}

bool placer_next(Placer *placer, bool flat, float depth, ObjectConstants *object) {
    Random *random = &placer->random;
    turn(random, flat, placer->scale, object->rows);
    float slope = random_below(random, 2) ? 1 : -1;
    if (placer->stretch > 1)
        stretch(placer->stretch, slope, object->rows);

    // Row by row, each object somewhere in a cell of its own.
    float along =
        ((float)placer->next_cell++ + random_unit(random)) / (float)placer->cells * (float)placer->rows;
    float row = MIN(floorf(along), (float)placer->rows - 1);
    float x = (2 * (along - row) - 1) * SPREAD * placer->aspect;
    float y = (1 - 2 * (row + random_unit(random)) / (float)placer->rows) * SPREAD;
    if (!lottery_next(&placer->visible, random))
        x += copysignf(1.1F * placer->aspect + WIDEST_MARGIN * placer->radius, x);
    object->rows[0][3] = x;
    object->rows[1][3] = y;
    object->rows[2][3] = depth;

    object->radius = placer->radius;
    float leaving = random_unit(random);
    object->leaves_at = lottery_next(&placer->varying, random) ? leaving : 2;
    return lottery_next(&placer->moving, random);
}
