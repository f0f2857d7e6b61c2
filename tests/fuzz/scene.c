// A scene is refused with a cause, or gives cases whose groups add up and that resolve once and for all.
#include "fuzz.h"

#include "base/containers.h"
#include "options/sweep.h"

static void check_case(Case *spec) {
    uint32_t objects = 0;
    for (uint32_t i = 0; i < spec->group_count; i++) {
        fuzz_require(spec->groups[i].options.draws > 0);
        objects += spec->groups[i].options.draws;
    }
    fuzz_require(objects && objects == spec->options.draws && objects <= LIMIT_OBJECTS);
    case_resolve(spec);
    uint64_t digest = case_digest(spec);
    case_resolve(spec);
    fuzz_require(digest == case_digest(spec));
    Error reason;
    if (case_is_possible(spec, &reason)) {
        Case plain = case_plainest(spec, true);
        fuzz_require(case_is_possible(&plain, &reason));
        case_finish(&plain);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { CASES_CHECKED = 4 };
    char *text = fuzz_text(data, size);
    SceneFile scene;
    Case *cases = NULL;
    Error error = {""};
    if (scene_file_parse(text, size, &scene, &error) && sweep_expand(&scene, NULL, &cases, &error))
        for (size_t i = 0; i < MIN(arrlenu(cases), CASES_CHECKED); i++)
            check_case(&cases[i]);
    else
        fuzz_require(*error.text);
    cases_free(cases);
    scene_file_finish(&scene);
    free(text);
    return 0;
}
