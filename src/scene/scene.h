// The objects of a case, in the order that an engine would hand them to its renderer.
#pragma once

#include "options/case.h"
#include "scene/mesh.h"
#include "scene/object.h"
#include "scene/state_key.h"
#include "shaders/shared.h"

typedef struct {
    StateKey key;
    uint32_t object; // The first of its instances, which follow each other.
    uint32_t instances;
} Draw;

typedef enum {
    SEGMENT_FREE,    // Opaque, testing and writing depth: any order gives the same picture.
    SEGMENT_FIXED,   // Drawn in the order given.
    SEGMENT_BLENDED, // Drawn back to front.
} SegmentKind;

// Consecutive draws; none is ever moved out of its segment.
typedef struct {
    uint32_t first, count;
    uint32_t pass;
    SegmentKind kind;
} Segment;

// What tells one pipeline of a scene from another. It has no padding, so it can be hashed.
typedef struct {
    float displacement, margin;
    uint32_t shader;
    uint8_t blend, depth_test, depth_write, alpha_test, shader_depth, uv, precision, tessellation;
} Surface;

typedef struct {
    uint32_t object, instances;
    float rest[2][4]; // Its first two rows before any motion.
} Mover;

// Pointers without a count are growable arrays (base/containers.h).
typedef struct {
    Draw *draws;
    uint32_t draw_count, object_count, pass_count;
    char *constants;
    uint32_t constant_bytes;
    Segment *segments;
    Surface *surfaces; // Indexed by a key's pipeline.
    MeshShape *meshes;
    Mover *movers;
    bool material_used[LIMIT_MATERIALS];
    uint32_t material_limit; // One past the highest in use.
    bool varies;             // Some objects come and go.
    Size size;
} Scene;

// For a resolved case.
Scene *scene_create(const Case *spec);
void scene_destroy(Scene *scene);

// For each surface, the number of the first that is like it. The caller frees the array with arrfree().
uint32_t *scene_find_stand_ins(const Scene *scene, bool (*are_alike)(const Surface *, const Surface *));

static inline ObjectConstants *scene_object(const Scene *scene, uint32_t object) {
    return (ObjectConstants *)(scene->constants + (size_t)object * scene->constant_bytes);
}

// Varying counts repeat this often, and frame 0 has their mean, so its counts are those of a typical frame.
enum { VARY_PERIOD_FRAMES = 4 };

// Both depend on the frame's number alone.
Camera scene_camera(const Scene *scene, uint32_t frame);
void scene_move(Scene *scene, uint32_t frame);

static inline bool object_is_present(const ObjectConstants *object, const Camera *camera) {
    return camera->vary_phase <= object->leaves_at;
}

static inline bool object_is_in_view(const ObjectConstants *object, const Camera *camera) {
    return camera_sees(*camera, object->rows[0][3], object->rows[1][3], object->rows[2][3], object->radius);
}
