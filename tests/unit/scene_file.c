#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"
#include "options/draw_list.h"
#include "options/sweep.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    SceneFile scene;
    Case *cases;
    Error error;
} Loaded;

// The JSON has ` for ". `flag` is NAME=VALUES, or NULL.
static bool try_load(const char *json, const char *flag, Loaded *loaded) {
    char *text = text_copy(json), *name = flag ? word_trim(flag, strcspn(flag, "=")) : NULL;
    for (char *at = text; (at = strchr(at, '`'));)
        *at = '"';
    *loaded = (Loaded){0};
    Assignment *flags = NULL;
    bool valid = (!flag || assignments_add_flag(&flags, option_find(option_table, option_count, name),
                                                flag + strlen(name) + 1, &loaded->error)) &&
                 scene_file_parse(text, strlen(text), &loaded->scene, &loaded->error) &&
                 sweep_expand(&loaded->scene, flags, &loaded->cases, &loaded->error);
    assignments_free(flags);
    free(name);
    free(text);
    return valid;
}

static Loaded load(const char *json, const char *flag) {
    Loaded loaded;
    if (!try_load(json, flag, &loaded))
        fail_msg("%s: %s", json, loaded.error.text);
    return loaded;
}

static void unload(Loaded *loaded) {
    cases_free(loaded->cases);
    scene_file_finish(&loaded->scene);
}

// Compares "name<baseline" of each case, or one option of each group, between spaces.
static void expect(const char *json, const char *flag, const char *option, const char *expected) {
    Loaded loaded = load(json, flag);
    Phrase found = {""};
    for (size_t i = 0; i < arrlenu(loaded.cases); i++) {
        Case *spec = &loaded.cases[i];
        case_resolve(spec);
        for (uint32_t group = 0; option && group < spec->group_count; group++)
            phrase_add(
                &found, group ? "+" : " ",
                option_text(option_find(option_table, option_count, option), &spec->groups[group].options)
                    .text);
        if (!option)
            phrase_add(&found, " ", spec->name);
        if (!option && spec->baseline)
            phrase_add(&found, "<", spec->baseline);
    }
    assert_string_equal(found.text, expected);
    unload(&loaded);
}

static void names_and_baselines_follow_the_sweep(void **state) {
    (void)state;
    expect("{}", NULL, NULL, "default");
    expect("{`name`: `s`, `threads`: [1, `all`], `draws`: [`1k`]}", NULL, NULL,
           "s/draws=1000,threads=1 s/draws=1000,threads=all<s/draws=1000,threads=1");
    expect("{`name`: `s`, `threads`: [1, 2]}", "threads=4", NULL, "s");
    expect("{`size`: [`1x1`], `blend`: [`alpha`]}", NULL, NULL, "blend=alpha,size=1x1");
    expect("{`seed`: [1, 2], `cases`: [{`name`: `a`}, {`name`: `b`}]}", NULL, NULL,
           "a/seed=1 b/seed=1<a/seed=1 a/seed=2 b/seed=2<a/seed=2");
    expect("{`seed`: [1, 2], `cases`: [{`name`: `a`}, {`name`: `b`, `seed`: 2}]}", NULL, NULL,
           "a/seed=1 a/seed=2 b<a/seed=2");
    expect("{`cases`: [{`name`: `a`}, {`name`: `b`, `seed`: [1, 2]}, {`name`: `c`, `baseline`: `b`}]}", NULL,
           NULL, "a b/seed=1<a b/seed=2<a c<b/seed=1");
    expect("{`cases`: [{`name`: `a`}, {`name`: `b`, `baseline`: `b`}]}", NULL, NULL, "a b");
    expect("{`groups`: [{`name`: `g`, `draws`: [1, 2]}]}", NULL, NULL, "g.draws=1 g.draws=2<g.draws=1");
    expect("{`batch`: [1, 2], `groups`: [{`batch`: 3}]}", NULL, NULL, "default");
}

#define TWO_GROUPS "`groups`: [{`name`: `a`, `draws`: 600, `batch`: 3}, {`name`: `b`, `draws`: 120}]"

static void later_values_win(void **state) {
    (void)state;
    const char *scene = "{`batch`: 9, " TWO_GROUPS ", `cases`: [{`name`: `x`}, {`name`: `y`, `batch`: 2},"
                        "{`name`: `z`, `groups`: {`A`: {`batch`: 4}}}]}";
    expect(scene, NULL, "batch", "3+9 3+2 4+9");
    expect(scene, "batch=7", "batch", "7+7 7+7 7+7");
}

static void a_total_is_shared_in_proportion(void **state) {
    (void)state;
    expect("{" TWO_GROUPS "}", NULL, "draws", "600+120");
    expect("{`draws`: [60, 2], " TWO_GROUPS "}", NULL, "draws", "50+10 1+1");
    expect("{`draws`: 2, " TWO_GROUPS "}", "draws=6k", "draws", "5000+1000");
    const char *changed =
        "{`draws`: 60, " TWO_GROUPS ", `cases`: [{`name`: `x`, `groups`: {`b`: {`draws`: 25}}},"
        "{`name`: `y`, `groups`: {`a`: {`draws`: 0}}}]}";
    expect(changed, NULL, "draws", "50+25 10");
    expect(changed, "draws=300", "draws", "200+100 300");

    Random random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        Group groups[LIMIT_GROUPS];
        Case spec = {.groups = groups, .group_count = 1 + random_below(&random, LIMIT_GROUPS)};
        for (uint32_t i = 0; i < spec.group_count; i++)
            groups[i].options.draws = 1 + random_below(&random, 1U << random_below(&random, 24));
        uint32_t total = spec.group_count + random_below(&random, 1U << random_below(&random, 23));
        Error error;
        assert_true(case_share_draws(&spec, total, &error));
        for (uint32_t i = 0; i < spec.group_count; i++) {
            assert_in_range(groups[i].options.draws, 1, total);
            total -= groups[i].options.draws;
        }
        assert_int_equal(total, 0);
    }
}

static void auto_follows_the_frame(void **state) {
    (void)state;
    expect("{`draws`: [9, 900, 9000, `1m`]}", NULL, "vertices", "500-3000 500-3000 50-300 4");
    expect("{`draws`: [9, 9000]}", NULL, "coverage", "0.008 0.0008");
    expect("{`groups`: [{}, {}]}", NULL, "vertices", "250-1500+250-1500");
    expect("{`blend`: [`opaque`, `alpha`]}", NULL, "depth_write", "on off");
    expect("{`instancing`: [false, true]}", NULL, "constants", "ring storage");
    expect("{`moving`: [0, 1], `method`: [`multi`, `gpu`, `reuse`]}", NULL, "constants",
           "storage static static storage storage storage");
    expect("{`meshes_triangles`: [2], `draw_list`: [[0, 0, 0, 5]]}", NULL, "constants", "ring");

    Loaded loaded = load("{`threads`: `all`}", NULL);
    case_resolve_for_machine(loaded.cases, 8, false);
    const Options *options = &loaded.cases->groups->options;
    assert_true(options->threads == 8 && options->wake == WAKE_SPIN && options->frames_in_flight == 2);
    assert_int_equal(options->command_buffers, COMMAND_BUFFERS_SECONDARY);
    unload(&loaded);
}

static void the_plainest_case_keeps_the_workload(void **state) {
    (void)state;
    Loaded loaded =
        load("{`draws`: `5k`, `method`: `gpu`, `shading`: `subpass`, `groups`: [{`lod`: true}]}", NULL);
    case_resolve(loaded.cases);
    Case kept = case_plainest(loaded.cases, true), full = case_plainest(loaded.cases, false);
    assert_true(kept.options.method == METHOD_DIRECT && kept.options.constants == CONSTANTS_RING);
    assert_true(kept.options.shading == SHADING_DEFERRED && kept.groups->options.lod);
    assert_true(full.options.shading == SHADING_FORWARD && !full.groups->options.lod);
    assert_true(case_same_options(&full, loaded.cases, ROLE_WORKLOAD));
    assert_int_not_equal(case_digest(&full), case_digest(&kept));
    Error error;
    assert_true(case_set(&full, "seed", "2", &error));
    assert_false(case_same_options(&full, &kept, ROLE_WORKLOAD));
    case_finish(&kept);
    case_finish(&full);
    unload(&loaded);
}

#define LISTED "`meshes_triangles`: [2], `draw_list`: "

// Each scene is impossible, its reason names the flag, and that flag mends it.
static void impossible_cases_name_a_remedy_that_works(void **state) {
    (void)state;
    static const char *const scenes[][2] = {
        {"{`constants`: `ring`, `instancing`: true}", "constants=storage"},
        {"{`constants`: `push`, `method`: `indirect`}", "method=direct"},
        {"{`constants`: `static`, `groups`: [{}, {`moving`: 0.1}]}", "moving=0"},
        {"{`method`: `multi`, `instancing`: true}", "method=indirect"},
        {"{`method`: `gpu`, `sort`: `front-to-back`}", "sort=on"},
        {"{`method`: `gpu`, `rebind`: true}", "rebind=off"},
        {"{`method`: `reuse`, `constants`: `map`}", "constants=storage"},
        {"{`method`: `reuse`, `constants`: `push`, `moving`: 1}", "moving=0"},
        {"{`method`: `reuse`, " LISTED "[[0, 0, 0, 1, 1]]}", "method=indirect"},
        {"{`method`: `reuse`, `cull`: true}", "cull=off"},
        {"{`method`: `reuse`, `vary`: 0.5}", "vary=0"},
        {"{`method`: `reuse`, `prewarm`: false}", "prewarm=on"},
        {"{`pipeline_cache`: `warm`}", "prewarm=off"},
        {"{`color_load`: `load`}", "backdrop=on"},
        {"{`displacement`: 0.1}", "tessellation=8"},
        {"{`margin`: 2, `blend`: `alpha`}", "vertices=4"},
        {"{`margin`: 2, `vertices`: 4}", "alpha_test=on"},
        {"{`margin`: 2, `vertices`: 4, `blend`: `alpha`, `tessellation`: 2}", "tessellation=1"},
        {"{`resolve`: `separate`}", "msaa=4"},
        {"{`shading`: `deferred`, `blend`: `additive`}", "shading=forward"},
        {"{`shading`: `subpass`, `msaa`: 4}", "msaa=1"},
        {"{`shading`: `subpass`, `submissions`: 2}", "submissions=1"},
        {"{`shading`: `subpass`, " LISTED "[[0, 0, 0], [0, 0, 0, 1, 0, 3, 1]]}", "shading=deferred"},
        {"{`transient`: true, `target_switches`: 1}", "target_switches=0"},
        {"{`transient`: true, `threads`: 2, `command_buffers`: `primary`}", "command_buffers=secondary"},
        {"{`transient`: true, `depth_store`: true}", "depth_store=off"},
        {"{`prepass`: true, `depth_write`: false}", "depth_write=on"},
        {"{`prepass`: true, `shader_depth`: true}", "shader_depth=off"},
        {"{`prepass`: true, " LISTED "[[0, 0, 0]]}", "prepass=off"},
        {"{`first_shader`: 4090}", "shaders=6"},
        {"{`first_material`: 16380}", "materials=4"},
        {"{`meshes`: `40k`, `groups`: [{`draws`: `40k`}, {`draws`: `40k`}]}", "meshes=30000"},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Loaded broken = load(scenes[i][0], NULL), mended = load(scenes[i][0], scenes[i][1]);
        case_resolve(broken.cases);
        case_resolve(mended.cases);
        Error reason = {""};
        if (case_is_possible(broken.cases, &reason) || !case_is_possible(mended.cases, &reason) ||
            !(strstr(reason.text, scenes[i][1]) || strstr(reason.text, "the limit")))
            fail_msg("%s: %s", scenes[i][0], reason.text);
        unload(&broken);
        unload(&mended);
    }
}

static void faults_give_their_place_and_cause(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {" \n", "it is empty"},
        {"{\n  // why\n  `draws`: 1}", "line 2, column 3: JSON has no comments"},
        {"{`draws`: 1 /* why */}", "line 1, column 13: JSON has no comments"},
        {"{`draws`: 1,// why\n`seed`: 1}", "line 1, column 13: JSON has no comments"},
        {"{`draws`: 1,\r\n}", "line 1, column 12: a trailing comma"},
        {"{`draws`: 1,}", "line 1, column 12: a trailing comma"},
        {"{`draws`: [1, 2,]}", "line 1, column 16: a trailing comma"},
        {"{`groups`: [{`draws`: 1,}]}", "line 1, column 24: a trailing comma"},
        {"~~~json\n{}\n~~~", "line 1, column 1: a Markdown code fence"},
        {"{`coverage`: 0,5}", "line 1, column 15: a decimal comma"},
        {"{`coverage`: 0,5 }", "line 1, column 15: a decimal comma"},
        {"{`draws`: 1,000, `seed`: 1}", "line 1, column 12: a decimal comma or thousands"},
        {"{`logic_ms`: [0,05]}", "line 1, column 16: a decimal comma"},
        {"{'draws': 1}", "line 1, column 2: JSON takes straight double quotes"},
        {"{\u201cdraws\u201d: 1}", "line 1, column 2: JSON takes straight double quotes"},
        {"{`draws`: -Infinity}", "line 1, column 11: NaN and Infinity"},
        {"{draws: 1}", "line 1, column 2: keys, words"},
        {"{`draws`: 10k}", "line 1, column 13: keys, words"},
        {"{`draws`: 1\n `seed`: 2}", "line 2, column 2: a comma or colon is missing"},
        {"{}\n{}", "line 2, column 1: a comma or colon is missing before this, or a second value"},
        {"{`draws`: 1", "ends early"},
        {"{`draws`: 1,", "ends early"},
        {"{`name`: `a", "ends early"},
        {"{`name`: `C:\\dir`}", "line 1, column 10: this string has a bad escape"},
        {"{`name`: `a\\u0000b`}", "line 1, column 12: \\u needs"},
        {"{`name`: `caf\xe9`}", "line 1, column 14: a byte that is not UTF-8"},
        {"\xff\xfe{", "UTF-16"},
        {"draws: 900", "this is not JSON"},
        {"[]", "a scene is a JSON object"},
        {"{`draws`: 1,\n `Draws`: 2}", "line 2, column 2: the key 'Draws' is repeated"},
        {"\xef\xbb\xbf{`name`: `\u00e9,[`, `draws`: 900.5}",
         "line 1, column 17: draws: '900.5' is not valid"},
        {"{`$schema`: [{}, []],\n `seed`: [1,\n  -2]}", "line 3, column 3: seed: '-2'"},
        {"{`drwas`: 1}", "line 1, column 2: unknown key 'drwas'; did you mean 'draws'?"},
        {"{`draws`: null}", "null is not valid"},
        {"{`draws`: []}", "the list is empty"},
        {"{`draws`: [[1]]}", "a list is not valid"},
        {"{`draws`: [1000, `1k`]}", "1000 is in the list twice"},
        {"{`rounds`: 3}", "as --rounds"},
        {"{`format`: 2}", "newer than this dcbench"},
        {"{`dcbench`: `0.1.0`, `cases`: []}", "this is a result"},
        {"{`groups`: [{`threads`: 2}]}", "threads holds for the whole frame"},
        {"{`groups`: [{`name`: `a`}, {`name`: `A`}]}", "two groups have the name"},
        {"{`groups`: [{`draws`: 0}]}", "the groups have 0 objects"},
        {"{`groups`: [{`draws`: `9m`}, {`draws`: `9m`}]}", "the groups have 18000000 objects"},
        {"{`draws`: 1, `groups`: [{}, {}]}", "cannot be shared among 2 groups"},
        {"{`groups`: [{`name`: `smoke`}], `cases`: [{`groups`: {`smok`: {}}}]}", "did you mean 'smoke'?"},
        {"{`cases`: [{`name`: `first`, `baseline`: `frist`}]}", "did you mean 'first'?"},
        {"{`cases`: [{`cases`: []}]}", "belongs at the top"},
        {"{`draw_list`: [[0, 0, 0]]}", "need each other"},
        {"{" LISTED "[[0, 0]]}", "a draw is [shader"},
        {"{" LISTED "[\n[0, 0, 0],\n[0, 0, 1]]}", "line 3, column 1: there is no mesh 1"},
        {"{" LISTED "[[4096, 0, 0]]}", "shader: '4096' is not valid"},
        {"{" LISTED "[[0, 0.5, 0]]}", "material: '0.5' is not valid"},
        {"{" LISTED "[[0, 0, 0, 1, `glass`]]}", "opaque, alpha or additive"},
        {"{" LISTED "[[0, 0, 0, 9e6], [0, 0, 0, 9e6]]}", "instances in all"},
        {"{" LISTED "[[0, 0, 0]], `cases`: [{`pattern`: `same`}]}", "pattern cannot be set"},
        {"{" LISTED "[[0, 0, 0]], `groups`: [{}]}", "either groups or a draw_list"},
    };
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Loaded loaded;
        if (try_load(faults[i][0], NULL, &loaded) || !strstr(loaded.error.text, faults[i][1])) {
            print_error("%s: %s\n", faults[i][0], loaded.error.text);
            wrong++;
        }
        unload(&loaded);
    }
    assert_int_equal(wrong, 0);
}

static void listed_draws_fill_in_what_is_left_out(void **state) {
    (void)state;
    Loaded loaded = load("{`meshes_triangles`: [12, `2.4k`], `draw_list`: [[3, 7, 1, 2, 0, 0, 40], [0, 0, 0],"
                         "[0, 0, 0, 4, `Alpha`], [0, 0, 0, 1, 2, 3, 5], [0, 0, 0, 1, 0, 3, 40]]}",
                         NULL);
    const DrawList *list = loaded.cases->list;
    const ListedDraw *draws = list->draws;
    assert_true(list->draw_count == 5 && list->mesh_triangles[1] == 2400 && loaded.cases->options.draws == 9);
    assert_true(draws[0].shader == 3 && draws[0].material == 7 && draws[0].mesh == 1 && !draws[0].depth_test);
    assert_true(draws[1].instances == 1 && draws[1].depth_test && draws[1].depth_write && draws[1].pass == 0);
    assert_true(draws[2].blend == BLEND_ALPHA && draws[2].depth_test && !draws[2].depth_write);
    assert_true(draws[3].depth_write && draws[3].pass == 1 && draws[4].pass == 2);
    assert_false(case_set(loaded.cases, "draws", "5", &loaded.error));
    unload(&loaded);
}

static void listed_draws_survive_write_and_read(void **state) {
    (void)state;
    Random random = {3};
    ListedDraw draws[500];
    uint32_t triangles[30];
    DrawList list = {draws, triangles, COUNT_OF(draws), COUNT_OF(triangles), .digest = 0};
    for (size_t i = 0; i < COUNT_OF(triangles); i++)
        triangles[i] = 1 + random_below(&random, LIMIT_MESH_VERTICES);
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = (ListedDraw){
            .instances = 1 + random_below(&random, 2),
            .shader = (uint16_t)random_below(&random, LIMIT_SHADERS),
            .material = (uint16_t)random_below(&random, LIMIT_MATERIALS),
            .mesh = (uint16_t)random_below(&random, COUNT_OF(triangles)),
            .pass = (uint16_t)(i / 7),
            .blend = (uint8_t)random_below(&random, 3),
            .depth_test = random_below(&random, 2),
            .depth_write = random_below(&random, 2),
        };
    Stream stream;
    stream_put_char(stream_open(&stream), '{');
    draw_list_write(&stream, &list);
    stream_put_char(&stream, '}');
    char *text = stream_close(&stream);
    Loaded loaded = load(text, NULL);
    assert_int_equal(loaded.cases->list->digest, draw_list_digest(&list));
    draws[499].depth_write = !draws[499].depth_write;
    assert_int_not_equal(loaded.cases->list->digest, draw_list_digest(&list));
    unload(&loaded);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_baselines_follow_the_sweep),
        cmocka_unit_test(later_values_win),
        cmocka_unit_test(a_total_is_shared_in_proportion),
        cmocka_unit_test(auto_follows_the_frame),
        cmocka_unit_test(the_plainest_case_keeps_the_workload),
        cmocka_unit_test(impossible_cases_name_a_remedy_that_works),
        cmocka_unit_test(faults_give_their_place_and_cause),
        cmocka_unit_test(listed_draws_fill_in_what_is_left_out),
        cmocka_unit_test(listed_draws_survive_write_and_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
