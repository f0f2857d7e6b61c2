// A capture is refused with a cause, or gives a scene that the scene reader takes.
#include "fuzz.h"

#include "base/stream.h"
#include "import/capture.h"
#include "options/sweep.h"

static void check_scene(const Imported *imported) {
    Stream stream;
    imported_write_summary(stream_open(&stream), imported);
    free(stream_close(&stream));
    imported_write_scene(stream_open(&stream), imported);
    char *text = stream_close(&stream);
    SceneFile scene;
    Case *cases = NULL;
    Error error;
    fuzz_require(scene_file_parse(text, stream.size, &scene, &error) &&
                 sweep_expand(&scene, NULL, &cases, &error));
    fuzz_require(cases->list->draw_count == imported->list.draw_count);
    case_resolve(cases);
    fuzz_require(case_is_possible(cases, &error));
    cases_free(cases);
    scene_file_finish(&scene);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    FILE *stream = fmemopen(text, size, "r");
    if (stream) {
        Imported imported;
        Error error = {""};
        uint32_t frame = (uint32_t)(size % 3); // 0 leaves the choice to the reader.
        if (capture_read(stream, (FrameChoice){.frame = frame}, &imported, &error))
            check_scene(&imported);
        else
            fuzz_require(*error.text);
        imported_finish(&imported);
        fclose(stream);
    }
    free(text);
    return 0;
}
