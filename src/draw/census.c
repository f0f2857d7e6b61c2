#include "draw/census.h"

#include "base/containers.h"
#include "draw/cull.h"
#include "scene/texture.h"

#include <math.h>

enum { TILE_SIDE = 16 };

// With mipmaps a fragment reads about one new texel, and a quarter from the next level. Without them, or
// scattered, it may read a cache line. No object reads more than its texture.
static double texture_traffic(const Options *options, const Surface *surface, double fragments) {
    double side = options->texture_size;
    double whole = (double)texture_level_bytes(options->texture_format, options->texture_size);
    bool coherent = options->mipmaps && surface->uv == UV_INTERPOLATED;
    return MIN(whole, fragments * (coherent ? 1.25 * whole / (side * side) : CACHE_LINE_BYTES));
}

// Along one axis, in pixels from the screen's middle.
static double share_on_screen(double centre, double extent, uint32_t screen) {
    return MAX(MIN(centre + extent / 2, screen / 2.0) - MAX(centre - extent / 2, -(screen / 2.0)), 0) /
           extent;
}

static void count_cover(Census *census, const Scene *scene, const Options *options, const Draw *draw,
                        double passes) {
    const float(*rows)[4] = (const float(*)[4])scene_object(scene, draw->object)->rows;
    const Surface *surface = &scene->surfaces[key_pipeline(draw->key)];
    double unit = scene->size.height / 2.0 * surface->margin, xx = 0, yy = 0, xy = 0;
    for (int i = 0; i < 3; i++) {
        xx += (double)rows[0][i] * rows[0][i];
        yy += (double)rows[1][i] * rows[1][i];
        xy += (double)rows[0][i] * rows[1][i];
    }
    double pixels = (double)scene->size.width * scene->size.height;
    double area = sqrt(MAX(xx * yy - xy * xy, 0)) * unit * unit, width = sqrt(xx) * unit,
           height = sqrt(yy) * unit;
    double centre_scale = scene->size.height / 2.0;
    double fragments = area * share_on_screen(rows[0][3] * centre_scale, width, scene->size.width) *
                       share_on_screen(rows[1][3] * centre_scale, height, scene->size.height);
    census->depth_fragments +=
        surface->depth_test || surface->depth_write ? fragments * draw->instances * passes : 0;
    if (!surface->is_shadow) {
        census->wide_fragments += area > 4 * (width + height) ? fragments : 0;
        census->fragments += fragments * draw->instances;
        census->blended_fragments += surface->blend != BLEND_OPAQUE ? fragments * draw->instances : 0;
        census->texture_bytes += texture_traffic(options, surface, fragments) * draw->instances;
    }

    // Half of a solid's triangles face away, and are not binned.
    MeshShape mesh = scene->meshes[key_mesh(draw->key)];
    double triangles =
        mesh_tessellated(mesh.triangles, surface->tessellation) / (mesh_is_flat(mesh.vertices) ? 1 : 2);
    double edge = unit * sqrt(2 / triangles) / TILE_SIDE;
    double tiles = MIN((1 + sqrt(xx) * edge) * (1 + sqrt(yy) * edge), 1 + pixels / (TILE_SIDE * TILE_SIDE));
    census->binned_triangles += triangles * draw->instances * passes;
    census->tile_entries += triangles * tiles * draw->instances * passes;
}

Census census_take(const Scene *scene, const Options *options, uint32_t frame) {
    Camera camera = scene_camera(scene, frame);
    Census census = {0};
    for (size_t s = 0; s < arrlenu(scene->segments); s++) {
        Segment segment = scene->segments[s];
        CullRule rule = cull_rule(scene, &camera, options, &segment);
        bool is_shadow = scene_part_is_shadow(scene, segment.part);
        uint32_t passes = options->prepass && segment.kind == SEGMENT_FREE && !is_shadow ? 2 : 1;
        for (const Draw *draw = scene->draws + segment.first, *end = draw + segment.count; draw < end;
             draw++) {
            const ObjectConstants *object = scene_object(scene, draw->object);
            census.objects += !is_shadow && object_is_present(object, &camera) ? draw->instances : 0;
            if (!cull_keeps(rule, draw))
                continue;
            MeshShape mesh = scene->meshes[key_mesh(draw->key)];
            census.triangles += (uint64_t)mesh.triangles * draw->instances * passes;
            census.vertices += (uint64_t)mesh.vertices * draw->instances * passes;
            if (object_is_in_view(object, &camera))
                count_cover(&census, scene, options, draw, passes);
        }
    }
    return census;
}
