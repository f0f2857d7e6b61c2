#include "cases.h"

#include "base/random.h"
#include "draw/batch.h"
#include "draw/queue.h"
#include "draw/record_ranges.h"
#include "draw/ring.h"
#include "scene/build.h"

static uint64_t sort_mask;

static int by_key_then_object(const void *left, const void *right) {
    const Draw *a = left, *b = right;
    uint64_t x = a->key & sort_mask, y = b->key & sort_mask;
    return x != y ? (x > y) - (x < y) : (a->object > b->object) - (a->object < b->object);
}

static void sorting_is_stable_and_equals_qsort(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t trial = 0; trial < 200; trial++) {
        uint32_t count = trial % 40 ? random_below(&random, 1200) : 17000 + random_below(&random, 9000);
        ThreadPool *pool = thread_pool_create(1 + random_below(&random, 5), trial % 2);
        RadixSorter *sorter = radix_create(pool);
        uint64_t varying = trial % 3 ? random_next(&random) : 0xf003f000f;
        for (uint32_t thinning = random_below(&random, 4); thinning--;)
            varying &= random_next(&random);
        sort_mask = trial % 5 ? UINT64_MAX : random_next(&random);
        Draw *expected = memory_alloc(3 * count + 1, sizeof(Draw)),
             *buffers[] = {expected + count, expected + 2 * count};
        for (uint32_t i = 0; i < count; i++)
            expected[i] = buffers[1][i] = (Draw){random_next(&random) & varying, i, 1};
        qsort(expected, count, sizeof(Draw), by_key_then_object);
        assert_memory_equal(radix_sort(sorter, buffers[1], count, sort_mask, buffers), expected,
                            count * sizeof(Draw));
        free(expected);
        radix_destroy(sorter);
        thread_pool_destroy(pool);
    }
}

static void batches_hold_every_instance_once_and_in_order(void **state) {
    (void)state;
    Random random = {2};
    for (uint32_t trial = 0; trial < 24; trial++) {
        uint32_t count = 1 + random_below(&random, trial % 2 ? 50 : 40000), objects = 0, runs = 0;
        Draw *draws = memory_alloc(2 * count, sizeof(Draw)), *batches = draws + count;
        // Some runs span several threads' slices.
        for (uint32_t i = 0, change = trial % 4 ? 5 : 15000; i < count; objects += draws[i++].instances) {
            runs += !i || !random_below(&random, change);
            draws[i] = (Draw){runs, objects, 1 + random_below(&random, 3)};
        }
        ThreadPool *pool = thread_pool_create(1 + trial % 7, false);
        Batcher batcher = {UINT64_MAX, 1000, memory_alloc(objects + 7, sizeof(uint32_t)), 7, NULL};
        assert_int_equal(batch_draws(pool, &batcher, draws, count, batches), runs);
        uint32_t object = 0;
        for (uint32_t i = 0; i < runs; i++) {
            assert_int_equal(batches[i].key, i + 1);
            for (uint32_t k = 0; k < batches[i].instances; k++)
                assert_int_equal(batcher.instance_list[batches[i].object - 1000 + k], object++);
        }
        assert_int_equal(object, objects);
        thread_pool_destroy(pool);
        free(batcher.instance_list);
        free(draws);
    }
}

static void pieces_cover_every_draw_once_within_their_threads_slices(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t trial = 0; trial < 5000; trial++) {
        Options options = {.threads = 1 + random_below(&random, 9),
                           .submissions = 1 + random_below(&random, 5),
                           .target_switches = random_below(&random, 4),
                           .command_buffers = 1 + trial % 2};
        uint32_t ends[4], passes = 1 + random_below(&random, 4), draws = 0;
        Part parts[5] = {0};
        for (uint32_t i = 0; i < passes; i++) {
            ends[i] = draws += random_below(&random, trial % 3 ? 4 : 500);
            parts[i + 1].pass = parts[i].pass + random_below(&random, 2);
        }
        RecordRange *ranges = memory_alloc(record_ranges_capacity(&options, passes), sizeof(RecordRange));
        uint32_t count = record_ranges_cut(&options, parts, ends, passes, ranges), next = 0, switches = 0,
                 opened = 0;
        for (const RecordRange *range = ranges; range < ranges + count; next = range++->end) {
            assert_int_equal(range->first, next);
            assert_in_range(range->first, slice_start(draws, range->thread, options.threads), range->end);
            assert_true(range->end <= slice_start(draws, range->thread + 1, options.threads));
            opened += range->opens_part;
            assert_int_equal(range->part + 1, opened);
            assert_in_range(range->first, range->part ? ends[range->part - 1] : 0, range->end);
            assert_true(range->end <= ends[range->part]);
            assert_true(range->closes_pass || parts[range[1].part].pass == parts[range->part].pass);
            switches += range->then_switches;
        }
        assert_int_equal(next, draws);
        assert_int_equal(opened, passes);
        assert_int_equal(switches, options.target_switches);
        assert_int_equal(ranges[count - 1].submission + 1, options.submissions);
        assert_true(ranges[count - 1].closes_pass && !ranges[count - 1].then_switches);
        free(ranges);
    }
}

static void ring_regions_are_aligned_and_never_overlap(void **state) {
    (void)state;
    Random random = {4};
    for (uint32_t trial = 0; trial < 5000; trial++) {
        uint32_t most = 1 + random_below(&random, 3000), draws = 1 + random_below(&random, most);
        uint32_t threads = 1 + random_below(&random, 17), bytes = 64 + 16 * random_below(&random, 13);
        size_t alignment = (size_t)1 << random_below(&random, 9), used = 0;
        Ring ring = ring_layout(most, threads, bytes, alignment);
        assert_true(ring.stride >= bytes && ring.stride % alignment == 0);
        for (uint32_t thread = 0; thread < threads; thread++) {
            size_t start = ring_region_offset(ring, thread);
            assert_true(start >= used && start % alignment == 0);
            used = start + (slice_start(draws, thread + 1, threads) - slice_start(draws, thread, threads)) *
                               (size_t)ring.stride;
        }
        assert_true(used <= ring_frame_bytes(ring));
    }
}

// Gives the frame's number of draws, and checks each pair of neighbours.
static uint32_t build_frame(const char *assignments, bool (*in_order)(const Scene *, Draw, Draw)) {
    Case spec = case_of(assignments);
    Scene *scene = scene_create(&spec);
    ThreadPool *pool = thread_pool_create(spec.options.threads, false);
    DrawQueue queue;
    queue_init(&queue, scene, &spec.options, pool, UINT32_MAX);
    FrameMemory memory = {memory_alloc(scene->object_count, 64), memory_alloc(scene->object_count, 4)};
    Camera camera = scene_camera(scene, 0);
    queue_build(&queue, &camera, memory, false);
    uint32_t count = queue.count;
    for (uint32_t i = 1; i < count; i++)
        assert_true(in_order(scene, queue.draws[i - 1], queue.draws[i]));
    free(memory.constants);
    free(memory.instance_list);
    queue_finish(&queue);
    thread_pool_destroy(pool);
    scene_destroy(scene);
    case_finish(&spec);
    return count;
}

static bool as_given(const Scene *scene, Draw a, Draw b) {
    (void)scene;
    return a.object < b.object;
}

static bool by_state(const Scene *scene, Draw a, Draw b) {
    (void)scene;
    return (a.key & ~KEY_MESH) <= (b.key & ~KEY_MESH);
}

static bool next_material(const Scene *scene, Draw a, Draw b) {
    (void)scene;
    return key_material(a.key) + 1 == key_material(b.key);
}

static bool nearer_first(const Scene *scene, Draw a, Draw b) {
    return scene_object(scene, a.object)->rows[2][3] < scene_object(scene, b.object)->rows[2][3];
}

static bool further_first(const Scene *scene, Draw a, Draw b) {
    return nearer_first(scene, b, a);
}

static void each_option_gives_its_order(void **state) {
    (void)state;
    assert_int_equal(build_frame("pattern=random", as_given), 900);
    assert_int_equal(build_frame("pattern=random sort=on", by_state), 900);
    assert_int_equal(build_frame("sort=front-to-back", nearer_first), 900);
    assert_int_equal(build_frame("sort=back-to-front draws=40k threads=3", further_first), 40000);
    assert_int_equal(build_frame("blend=alpha sort=on", further_first), 900);
    assert_int_equal(build_frame("blend=alpha instancing=on meshes=1", as_given), 1);
    assert_int_equal(build_frame("depth_write=off pattern=material batch=9 instancing=on meshes=1", as_given),
                     100);
    assert_int_equal(build_frame("depth_write=off pattern=random sort=on instancing=on", as_given), 900);
    assert_int_equal(build_frame("visible=0.25 cull=on draws=40k threads=3", as_given), 10000);
    assert_int_equal(build_frame("instancing=on", by_state), 16);
    assert_int_equal(build_frame("instancing=on pattern=shader", next_material), 64);
    assert_int_equal(build_frame("instancing=on pattern=shader sort=on draws=40k threads=4", by_state), 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_is_stable_and_equals_qsort),
        cmocka_unit_test(batches_hold_every_instance_once_and_in_order),
        cmocka_unit_test(pieces_cover_every_draw_once_within_their_threads_slices),
        cmocka_unit_test(ring_regions_are_aligned_and_never_overlap),
        cmocka_unit_test(each_option_gives_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
