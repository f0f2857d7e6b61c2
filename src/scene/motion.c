#include "base/containers.h"
#include "scene/scene.h"

#include <cglm/common.h>

// Objects are placed so that a pan or a sway of this size never takes one into or out of the view.
#define PAN 0.03
#define SWAY 0.01

enum { PAN_FRAMES = 240, SPIN_FRAMES = 180 };

static double angle_at(uint32_t frame, uint32_t period) {
    return 2 * GLM_PI * (frame % period) / period;
}

Camera scene_camera(const Scene *scene, uint32_t frame) {
    double angle = angle_at(frame, PAN_FRAMES), aspect = (double)scene->size.width / scene->size.height;
    return (Camera){
        .pan_x = (float)(PAN * aspect * sin(angle)),
        .pan_y = (float)(PAN * cos(angle)),
        .aspect = (float)aspect,
        .vary_phase = (float[VARY_PERIOD_FRAMES]){0.5F, 1, 0.5F, 0}[frame % VARY_PERIOD_FRAMES],
        .object_count = scene->object_count,
        .view_count = 1 + scene->shadow_views,
    };
}

void scene_move(Scene *scene, uint32_t frame) {
    double angle = angle_at(frame, SPIN_FRAMES);
    float cosine = (float)cos(angle), sine = (float)sin(angle);
    for (size_t i = 0; i < arrlenu(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        ObjectConstants *object = scene_object(scene, mover->object);
        float(*rows)[4] = object->rows;
        float turn = mover->turns_left ? sine : -sine;
        for (int column = 0; column < 3; column++) {
            rows[0][column] = cosine * mover->rest[0][column] - turn * mover->rest[1][column];
            rows[1][column] = turn * mover->rest[0][column] + cosine * mover->rest[1][column];
        }
        rows[1][3] = mover->rest[1][3] + (float)SWAY * turn;
        for (uint32_t copy = 1; copy < mover->instances; copy++)
            *scene_object(scene, mover->object + copy) = *object;
    }
}
