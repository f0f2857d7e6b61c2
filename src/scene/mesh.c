#include "scene/mesh.h"

#include "base/memory.h"
#include "base/random.h"

#include <cglm/vec3.h>
#include <stdlib.h>

uint32_t mesh_triangles(uint32_t vertices) {
    return mesh_is_flat(vertices) ? vertices - 2 : 2 * vertices - 4;
}

uint32_t mesh_vertices_for(uint32_t triangles) {
    return mesh_is_flat(triangles + 2) ? MAX(triangles + 2, 4)
                                       : MAX((triangles + 5) / 2, MESH_SOLID_VERTICES);
}

static uint32_t *add_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c) {
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    return indices + 3;
}

static void build_polygon(uint32_t count, Vertex *vertices, uint32_t *indices) {
    double step = 2 * GLM_PI / count;
    double radius = sqrt(2 / (count * sin(step))), inner_radius = radius * cos(step / 2);
    for (uint32_t i = 0; i < count; i++) {
        double x = radius * cos(step * (i + 0.5)), y = radius * sin(step * (i + 0.5));
        vertices[i] = (Vertex){{(float)x, (float)y, 0},
                               {0, 0, 127, 127},
                               {(float)(0.5 + x / inner_radius / 2), (float)(0.5 + y / inner_radius / 2)}};
        if (i >= 2)
            indices = add_triangle(indices, 0, i - 1, i);
    }
}

// The 2^order-norm: its unit ball runs from a diamond through a circle towards a square.
static float norm(float a, float b, uint32_t order) {
    a = fabsf(a);
    b = fabsf(b);
    for (uint32_t i = 0; i < order; i++) {
        a *= a;
        b *= b;
    }
    float sum = a + b;
    for (uint32_t i = 0; i < order; i++)
        sum = sqrtf(sum);
    return sum;
}

typedef struct {
    uint32_t first, count;
} Ring;

// Joins two rings of any sizes; a ring of one vertex is a pole.
static uint32_t *join_rings(uint32_t *indices, Ring upper, Ring lower) {
    uint32_t upper_steps = upper.count > 1 ? upper.count : 0, lower_steps = lower.count > 1 ? lower.count : 0;
    for (uint32_t u = 0, l = 0; u < upper_steps || l < lower_steps;) {
        uint32_t above = upper.first + u % upper.count, below = lower.first + l % lower.count;
        if (u == upper_steps || (l < lower_steps && (l + 1) * upper.count <= (u + 1) * lower.count))
            indices = add_triangle(indices, above, below, lower.first + ++l % lower.count);
        else
            indices = add_triangle(indices, above, below, upper.first + ++u % upper.count);
    }
    return indices;
}

static void build_solid(MeshShape shape, Vertex *vertices, uint32_t *indices) {
    Random random = {shape.seed};
    uint32_t across = random_below(&random, 4), along = random_below(&random, 4);
    float height = 0.8F + 0.5F * random_unit(&random);
    uint32_t between_poles = shape.vertices - 2, rings = (uint32_t)lround(sqrt(between_poles / 2.0));
    Ring previous = {0, 0};
    for (uint32_t r = 0; r < rings + 2; r++) {
        bool pole = r == 0 || r == rings + 1;
        Ring ring = {previous.first + previous.count, pole ? 1 : (between_poles + r - 1) / rings};
        double latitude = GLM_PI * r / (rings + 1), step = 2 * GLM_PI / ring.count;
        double step_cos = cos(step), step_sin = sin(step), x = pole ? 0 : sin(latitude), z = 0;
        float y = (float)cos(latitude);
        for (uint32_t i = 0; i < ring.count; i++) {
            float scale = 1 / norm(norm((float)x, (float)z, across), y, along);
            // Mirrored, so that the texture meets itself without a seam of doubled vertices.
            float u = fabsf(1 - 2 * (float)i / (float)ring.count);
            vertices[ring.first + i] = (Vertex){{(float)x * scale, y * scale * height, (float)z * scale},
                                                .uv = {pole ? 0.5F : u, (float)r / (float)(rings + 1)}};
            double turned = x * step_cos + z * step_sin;
            z = z * step_cos - x * step_sin;
            x = turned;
        }
        if (r)
            indices = join_rings(indices, previous, ring);
        previous = ring;
    }
}

// Sets the normals, and the size: a convex solid's mean shadow is a quarter of its surface (Cauchy).
static void finish_solid(uint32_t count, Vertex *vertices, const uint32_t *indices) {
    vec3 *normals = memory_alloc(count, sizeof *normals);
    double surface = 0;
    for (const uint32_t *end = indices + 3 * mesh_triangles(count); indices < end; indices += 3) {
        vec3 first, second, normal;
        glm_vec3_sub(vertices[indices[1]].position, vertices[indices[0]].position, first);
        glm_vec3_sub(vertices[indices[2]].position, vertices[indices[0]].position, second);
        glm_vec3_cross(first, second, normal);
        surface += glm_vec3_norm(normal) / 2;
        for (int corner = 0; corner < 3; corner++)
            glm_vec3_add(normals[indices[corner]], normal, normals[indices[corner]]);
    }
    float scale = (float)sqrt(4 / surface);
    for (uint32_t i = 0; i < count; i++) {
        glm_vec3_scale(vertices[i].position, scale, vertices[i].position);
        glm_vec3_scale_as(normals[i], 127, normals[i]);
        for (int axis = 0; axis < 3; axis++)
            vertices[i].normal[axis] = (int8_t)normals[i][axis];
    }
    free(normals);
}

void mesh_build(MeshShape shape, Vertex *vertices, uint32_t *indices) {
    if (mesh_is_flat(shape.vertices)) {
        build_polygon(shape.vertices, vertices, indices);
        return;
    }
    build_solid(shape, vertices, indices);
    finish_solid(shape.vertices, vertices, indices);
}
