#include "scene/meshlets.h"

#include "base/containers.h"
#include "shaders/shared.h"

#ifdef MESHOPTIMIZER_LIBRARY

#include "platform/library.h"

#include <meshoptimizer.h>
#include <string.h>

#define QUOTED(name) #name
#define NAME_OF(macro) QUOTED(macro)
#define LIBRARY NAME_OF(MESHOPTIMIZER_LIBRARY)

_Static_assert(sizeof(Vertex) == VERTEX_WORDS * sizeof(uint32_t), "shaders fetch vertices by the word");

static __typeof__(meshopt_buildMeshletsBound) *most_meshlets;
static __typeof__(meshopt_buildMeshletsScan) *build_meshlets;

bool meshlets_load(Error *error) {
    most_meshlets = (__typeof__(most_meshlets))library_function(LIBRARY, "meshopt_buildMeshletsBound");
    build_meshlets = (__typeof__(build_meshlets))library_function(LIBRARY, "meshopt_buildMeshletsScan");
    return (most_meshlets && build_meshlets) ||
           error_set(error, "meshlets need meshoptimizer (" LIBRARY "); " INSTALL_MESHOPTIMIZER);
}

// Appends the meshlets to `headers`, and all else to `data`.
static void add_mesh(MeshShape shape, uint32_t **headers, uint32_t **data) {
    Vertex *vertices = memory_alloc(shape.vertices, sizeof *vertices);
    uint32_t *indices = memory_alloc(mesh_triangles(shape.vertices), 3 * sizeof *indices);
    mesh_build(shape, vertices, indices);
    uint32_t first_vertex = (uint32_t)arrlenu(*data);
    size_t vertex_words = (size_t)shape.vertices * VERTEX_WORDS;
    memcpy(arraddnptr(*data, vertex_words), vertices, vertex_words * sizeof **data);

    size_t most = most_meshlets(3 * (size_t)shape.triangles, MESHLET_VERTICES, MESHLET_TRIANGLES);
    struct meshopt_Meshlet *meshlets = memory_alloc(most, sizeof *meshlets);
    uint32_t *own_vertices = memory_alloc(most, MESHLET_VERTICES * sizeof *own_vertices);
    uint8_t *corners = memory_alloc(most, (size_t)3 * MESHLET_TRIANGLES);
    // Scanning keeps the triangles in order. Where two overlap at an outline, another order changes the
    // picture.
    size_t count = build_meshlets(meshlets, own_vertices, corners, indices, 3 * (size_t)shape.triangles,
                                  shape.vertices, MESHLET_VERTICES, MESHLET_TRIANGLES);
    for (const struct meshopt_Meshlet *meshlet = meshlets; meshlet < meshlets + count; meshlet++) {
        uint32_t *header = arraddnptr(*headers, MESHLET_WORDS);
        header[MESHLET_DATA] = (uint32_t)arrlenu(*data);
        header[MESHLET_COUNTS] = meshlet->vertex_count | meshlet->triangle_count << 16;
        for (uint32_t i = 0; i < meshlet->vertex_count; i++)
            arrput(*data, first_vertex + own_vertices[meshlet->vertex_offset + i] * VERTEX_WORDS);
        for (uint32_t i = 0; i < meshlet->triangle_count; i++) {
            const uint8_t *corner = corners + meshlet->triangle_offset + 3 * i;
            arrput(*data, corner[0] | (uint32_t)corner[1] << 8 | (uint32_t)corner[2] << 16);
        }
    }
    free(corners);
    free(own_vertices);
    free(meshlets);
    free(indices);
    free(vertices);
}

Meshlets meshlets_build(const MeshShape *meshes, size_t count, void (*alive)(void)) {
    Meshlets built = {0};
    uint32_t *headers = NULL;
    for (size_t i = 0; i < count; i++) {
        arrput(built.firsts, (uint32_t)arrlenu(headers) / MESHLET_WORDS);
        add_mesh(meshes[i], &headers, &built.words);
        alive();
    }
    arrput(built.firsts, (uint32_t)arrlenu(headers) / MESHLET_WORDS);
    // The meshlets follow all the data, and are counted from the buffer's start.
    while (arrlenu(built.words) % MESHLET_WORDS)
        arrput(built.words, 0);
    for (size_t i = 0; i <= count; i++)
        built.firsts[i] += (uint32_t)arrlenu(built.words) / MESHLET_WORDS;
    for (size_t i = 0; i < arrlenu(headers); i++)
        arrput(built.words, headers[i]);
    arrfree(headers);
    return built;
}

#else

bool meshlets_load(Error *error) {
    return error_set(
        error, "this dcbench was built without meshoptimizer, which makes the meshlets; see docs/install.md");
}

Meshlets meshlets_build(const MeshShape *meshes, size_t count, void (*alive)(void)) {
    (void)meshes, (void)count, (void)alive;
    fatal("meshlets without meshoptimizer");
}

#endif

void meshlets_finish(Meshlets *meshlets) {
    arrfree(meshlets->words);
    arrfree(meshlets->firsts);
}
