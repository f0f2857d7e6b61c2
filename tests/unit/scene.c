#include "cases.h"

#include "base/quantile.h"
#include "base/random.h"
#include "draw/traffic.h"
#include "scene/build.h"

#include <math.h>

static void meshes_have_exactly_their_vertices_and_stay_in_bounds(void **state) {
    (void)state;
    for (uint32_t count = 4; count < 3000; count += count < 200 ? 1 : 97) {
        uint32_t triangles = mesh_triangles(count), *indices = memory_alloc(3 * triangles, sizeof *indices);
        Vertex *vertices = memory_alloc(count, sizeof *vertices);
        bool *used = memory_alloc(count, sizeof *used);
        mesh_build((MeshShape){count, triangles, count}, vertices, indices);
        for (uint32_t i = 0; i < 3 * triangles; i++) {
            assert_in_range(indices[i], 0, count - 1);
            assert_int_not_equal(indices[i], indices[i / 3 * 3 + (i + 1) % 3]);
            used[indices[i]] = true;
        }
        for (uint32_t i = 0; i < count; i++) {
            const float *at = vertices[i].position;
            const int8_t *normal = vertices[i].normal;
            assert_true(used[i]);
            assert_true(hypotf(hypotf(at[0], at[1]), at[2]) <= MESH_RADIUS);
            assert_true(normal[3] ||
                        at[0] * (float)normal[0] + at[1] * (float)normal[1] + at[2] * (float)normal[2] > 0);
        }
        assert_true(mesh_triangles(mesh_vertices_for(count - 3)) >= count - 3);
        free(used);
        free(vertices);
        free(indices);
    }
}

static uint64_t objects_digest(const char *assignments) {
    Case spec = case_of(assignments);
    Scene *scene = scene_create(&spec);
    uint64_t digest = hash_bytes(scene->constants, scene->object_count * sizeof(ObjectConstants), 0);
    digest = hash_bytes(scene->meshes, arrlenu(scene->meshes) * sizeof(MeshShape), digest);
    scene_destroy(scene);
    case_finish(&spec);
    return digest;
}

// If this digest has to change, stored results no longer describe the same frames.
static void a_seed_gives_one_scene_whatever_the_technique(void **state) {
    (void)state;
    assert_int_equal(objects_digest("pattern=random"), 0x3ba9f48868c9c629);
    assert_int_equal(objects_digest("pattern=random"),
                     objects_digest("pattern=random sort=on threads=3 method=gpu"));
    assert_int_not_equal(objects_digest("pattern=random"), objects_digest("pattern=random seed=2"));
}

static void batches_take_their_shaders_materials_and_meshes_in_turn(void **state) {
    (void)state;
    Case spec = case_of("pattern=shader draws=100 batch=3 shaders=4 materials=6 meshes=5 first_material=10");
    Scene *scene = scene_create(&spec);
    for (uint32_t i = 0; i < 100; i++) {
        assert_int_equal(scene->surfaces[key_pipeline(scene->draws[i].key)].shader, i / 3 % 4);
        assert_int_equal(key_material(scene->draws[i].key), 10 + i / 3 % 6);
        assert_int_equal(key_mesh(scene->draws[i].key), i % 5);
    }
    scene_destroy(scene);
    case_finish(&spec);
}

static void depths_differ_and_shares_are_exact_in_every_frame(void **state) {
    (void)state;
    Case spec = case_of("draws=2000 visible=0.3 moving=0.5 vary=0.25 size=300x900");
    Scene *scene = scene_create(&spec);
    assert_int_equal(arrlenu(scene->movers), 1000);
    double depths[2000];
    for (uint32_t frame = 0; frame < 240; frame += 7) {
        scene_move(scene, frame);
        Camera camera = scene_camera(scene, frame);
        uint32_t in_view = 0, present = 0;
        for (uint32_t i = 0; i < 2000; i++) {
            in_view += object_is_in_view(scene_object(scene, i), &camera);
            present += object_is_present(scene_object(scene, i), &camera);
            depths[i] = scene_object(scene, i)->rows[2][3];
        }
        assert_int_equal(in_view, 600);
        if (frame % 2)
            assert_int_equal(present, frame % VARY_PERIOD_FRAMES == 1 ? 1500 : 2000);
        else
            assert_in_range(present, 1720, 1780);
    }
    quantile_sort(depths, 2000);
    for (uint32_t i = 1; i < 2000; i++)
        assert_true(0 < depths[i - 1] && depths[i - 1] < depths[i] && depths[i] < 1);
    scene_destroy(scene);
    case_finish(&spec);
}

static double tiler_bytes_per_second(const char *assignments, uint32_t passes) {
    Case spec = case_of(assignments);
    double bytes = traffic_on_tiler(&spec.options, &(Census){0}, passes);
    case_finish(&spec);
    return 60 * bytes;
}

// The figures that the Khronos Vulkan-Samples measured on phones: about 600 MiB/s, and 5 GB/s.
static void the_traffic_model_is_within_a_tenth_of_published_figures(void **state) {
    (void)state;
    double clear = tiler_bytes_per_second("size=2220x1080", 1);
    double load = tiler_bytes_per_second("size=2220x1080 color_load=load", 1);
    assert_float_equal(((load - clear) / (600 << 20)), 1, 0.1);
    double in_pass = tiler_bytes_per_second("size=2220x1080 msaa=4", 1);
    double separate = tiler_bytes_per_second("size=2220x1080 msaa=4 resolve=separate", 1);
    assert_float_equal(((separate - in_pass) / 5e9), 1, 0.1);
    assert_true(in_pass == clear && tiler_bytes_per_second("size=2220x1080 shading=subpass", 1) == clear);
    // A second pass stores and loads both colour and depth.
    assert_true(tiler_bytes_per_second("size=2220x1080", 2) == 5 * clear);
}

static void assets_have_one_material_and_shader_and_their_share_of_the_objects(void **state) {
    (void)state;
    enum { MESHES = 50, OBJECTS = 9000 };
    for (int skew = 0; skew <= 1; skew++) {
        Case spec = case_of(skew ? "pattern=assets draws=9000 meshes=50 materials=7 shaders=3"
                                 : "pattern=assets draws=9000 meshes=50 materials=7 shaders=3 skew=0");
        Scene *scene = scene_create(&spec);
        uint32_t uses[MESHES] = {0}, repeats = 0;
        for (const Draw *draw = scene->draws; draw < scene->draws + OBJECTS; draw++) {
            uses[key_mesh(draw->key)]++;
            repeats += draw != scene->draws && draw->key == draw[-1].key;
            assert_int_equal(key_material(draw->key), key_mesh(draw->key) % 7);
            assert_int_equal(scene->surfaces[key_pipeline(draw->key)].shader, key_material(draw->key) % 3);
        }
        // The 50th harmonic number is 4.4992.
        for (uint32_t mesh = 0; mesh < MESHES; mesh++)
            assert_true(fabs(uses[mesh] - (skew ? OBJECTS / 4.4992 / (mesh + 1) : 180)) < 1.01);
        assert_true(repeats < OBJECTS / 10);
        scene_destroy(scene);
        case_finish(&spec);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_have_exactly_their_vertices_and_stay_in_bounds),
        cmocka_unit_test(a_seed_gives_one_scene_whatever_the_technique),
        cmocka_unit_test(batches_take_their_shaders_materials_and_meshes_in_turn),
        cmocka_unit_test(assets_have_one_material_and_shader_and_their_share_of_the_objects),
        cmocka_unit_test(depths_differ_and_shares_are_exact_in_every_frame),
        cmocka_unit_test(the_traffic_model_is_within_a_tenth_of_published_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
