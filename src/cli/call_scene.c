#include "cli/call_scene.h"

#include "base/containers.h"
#include "base/text.h"
#include "calls/catalogue.h"

// Gives its place among the scene's cases.
static size_t add_once(SceneFile *scene, const CallEntry *entry) {
    size_t place = 0;
    while (place < arrlenu(scene->variants) && strcmp(scene->variants[place].label, entry->label) != 0)
        place++;
    if (place == arrlenu(scene->variants))
        arrput(scene->variants,
               ((SceneVariant){text_copy(entry->label), .baseline = place, .call = entry->makes}));
    return place;
}

void call_scene_add(SceneFile *scene, bool (*is_wanted)(const char *operand, const char *name),
                    const char *operand) {
    CallEntry entry;
    for (size_t i = 0; catalogue_entry(i, &entry); i++) {
        char *name = text_format(CALLS_SCENE "/%s", entry.label);
        if (is_wanted(operand, name)) {
            CallEntry plain = entry.baseline ? catalogue_find(entry.baseline) : entry;
            size_t baseline = add_once(scene, &plain), place = add_once(scene, &entry);
            scene->variants[place].baseline = baseline;
        }
        free(name);
    }
    if (scene->variants && !scene->name) {
        scene->name = text_copy(CALLS_SCENE);
        scene->description = text_copy("What does each Vulkan call cost?");
    }
}
