// Meshes with an exact number of vertices: flat polygons below MESH_SOLID_VERTICES, else closed convex
// solids. Each covers one square unit when seen from a random side.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MESH_SOLID_VERTICES = 12 };

// No vertex lies further from the origin.
#define MESH_RADIUS 1.25F

typedef struct {
    float position[3];
    int8_t normal[4]; // The last is 127 on a flat mesh, else 0.
    float uv[2];
} Vertex;

typedef struct {
    uint32_t vertices;
    uint32_t triangles; // Those that are drawn: at most mesh_triangles(vertices).
    uint32_t seed;      // Picks the shape.
} MeshShape;

static inline bool mesh_is_flat(uint32_t vertices) {
    return vertices < MESH_SOLID_VERTICES;
}

uint32_t mesh_triangles(uint32_t vertices);
// A triangle whose edges are split in n becomes about 1.5 n^2 triangles.
static inline double mesh_tessellated(double triangles, uint32_t level) {
    return level > 1 ? triangles * 1.5 * level * level : triangles;
}
// The fewest vertices that give at least this many triangles.
uint32_t mesh_vertices_for(uint32_t triangles);

// Fills shape.vertices vertices and 3 * mesh_triangles(shape.vertices) indices, counter-clockwise.
void mesh_build(MeshShape shape, Vertex *vertices, uint32_t *indices);
