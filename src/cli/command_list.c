#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/scene_source.h"
#include "report/output.h"

static void add_table(Report *report, const LoadedScene *scenes) {
    Section *section = report_add_section(report, "Built-in scenes");
    section->headings = TEXTS_OF("scene", "question");
    report->json = cJSON_CreateObject();
    cJSON *entries = cJSON_AddArrayToObject(report->json, "scenes");
    for (size_t i = 0; i < arrlenu(scenes); i++) {
        const SceneFile *scene = &scenes[i].file;
        const char *question = scene->description ? scene->description : "";
        char **row = TEXTS_OF(scene->name, question);
        arrput(section->rows, row);
        cJSON *entry = json_append_object(entries);
        cJSON_AddStringToObject(entry, "name", scene->name);
        cJSON_AddStringToObject(entry, "description", question);
    }
    arrput(section->notes, text_copy("Run one with dcbench NAME, or all of a folder with dcbench FOLDER."));
}

static ExitCode run(const Invocation *invocation, Error *error) {
    ExitCode code = output_check(&invocation->settings, NULL, 0, error);
    if (code != EXIT_DONE)
        return code;
    LoadedScene *scenes = NULL;
    Report report = {0};
    if (scenes_load_built_in(&scenes, error)) {
        add_table(&report, scenes);
        code = output_write(&invocation->settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
    } else {
        code = EXIT_BAD_INPUT;
    }
    report_finish(&report);
    scenes_free(scenes);
    return code;
}

const Command command_list = {
    .name = "list",
    .operands = "",
    .summary = "List the built-in scenes, each with the question that it answers.",
    .run = run,
};
