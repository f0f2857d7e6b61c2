// The objects of a case, in the order that an engine would hand them to its renderer.
#pragma once

#include "options/case.h"
#include "scene/mesh.h"
#include "scene/object.h"
#include "scene/surface.h"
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
    uint32_t part;
    uint32_t first_instance; // Of all the segments' instances, counted through.
    SegmentKind kind;
} Segment;

// The consecutive segments of one pass that one method draws.
typedef struct {
    uint32_t pass; // The shadow views come first.
    Method method;
    bool is_kept; // Its commands are replayed, while those of other parts are recorded anew.
} Part;

typedef struct {
    uint32_t object, instances;
    bool turns_left;
    float rest[2][4]; // Its first two rows before any motion.
} Mover;

// Pointers without a count are growable arrays (base/containers.h).
typedef struct {
    Draw *draws; // An object has one in the main view, and may have one in each shadow view.
    uint32_t draw_count, instance_count, object_count;
    uint32_t pass_count, shadow_views;
    char *constants;
    uint32_t constant_bytes;
    Segment *segments;
    Part *parts;
    Surface *surfaces; // Indexed by a key's pipeline.
    MeshShape *meshes;
    Mover *movers;
    bool material_used[LIMIT_MATERIALS];
    uint32_t material_limit; // One past the highest in use.
    bool varies;             // Some objects come and go.
    Size size;
} Scene;

static inline bool scene_part_is_shadow(const Scene *scene, uint32_t part) {
    return scene->parts[part].pass < scene->shadow_views;
}

// Whether compute shaders cull and batch its draws.
static inline bool scene_segment_is_driven(const Scene *scene, const Segment *segment) {
    return segment->kind == SEGMENT_FREE &&
           method_traits(scene->parts[segment->part].method) & TRAIT_GPU_DRIVEN;
}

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
