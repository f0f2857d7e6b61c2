// One thing to measure: a point of a scene's sweep.
#pragma once

#include "base/error.h"
#include "options/options.h"
#include "options/other_calls.h"
#include "options/table.h"

#include <stddef.h>

typedef struct {
    char name[64];   // Empty for the only group of a scene without `groups`.
    Options options; // The case's, with the group's own values laid over them.
} Group;

typedef struct {
    uint32_t instances; // At least 1.
    uint16_t shader, material, mesh;
    uint16_t pass; // Starts at 0, and never falls or skips a number.
    uint8_t blend; // A Blend.
    bool depth_test, depth_write;
    bool joins; // It is a further range of the multi-draw call before it.
} ListedDraw;

// A frame given draw by draw.
typedef struct {
    ListedDraw *draws;
    uint32_t *mesh_triangles; // Each 1 to LIMIT_MESH_VERTICES.
    uint32_t draw_count, mesh_count;
    uint64_t digest;        // Of both arrays, so that results can tell two lists apart.
    OtherCall *other_calls; // A growable array (base/containers.h). Only `diagnose` reads it.
} DrawList;

typedef struct {
    char *name;     // scene/label/key=value,...
    char *scene;    // This, `label` and `question` are NULL where there is none.
    char *label;    // The entry of `cases`.
    char *question; // The scene's description.
    char *baseline; // The name of the case that this one is shown against; NULL if it is one itself.
    char *rule;     // What a case's "description" says that it tests against its baseline, or NULL.
    char *
        call; // NULL for a frame. Else the Vulkan calls that it repeats, and `label` says which case that is.
    Options options; // `draws` is the number of objects in all groups, or of instances in the list.
    Group *groups;   // At least one, each with at least one object.
    uint32_t group_count;
    const DrawList *list; // Borrowed; NULL unless the scene lists its draws, and then there is one group.
} Case;

static inline bool case_takes(const Case *spec, const Option *option) {
    return !spec->call || option->suits_calls;
}

// Deep, but for the list.
Case case_copy(const Case *source);
void case_finish(Case *spec);

// Sets one option as the command line would: on the case and on every group; `draws` is shared in proportion.
bool case_set(Case *spec, const char *name, const char *value, Error *error);

// Replaces each `auto` that does not depend on the machine, in the groups too. Cases come out of a scene
// unresolved, so that case_set() can still bear on them. The case's own `method` becomes the leading one of
// its groups: a GPU-driven one if there is any, and a replayed one only if there is no other.
void case_resolve(Case *spec);

// Replaces the rest: those whose row has an `auto_from`.
void case_resolve_for_machine(Case *spec, uint32_t cores, bool software_device);

// False, with the reason, for a resolved case whose options can never work together.
bool case_is_possible(const Case *spec, Error *reason);
// The same for an unresolved one, as far as can be told without a machine.
bool case_is_possible_once_resolved(const Case *spec, Error *reason);

// The same workload with every technique at its plainest, resolved: what the picture is checked against.
// Quality options stay as they are if `keep_quality`, except that subpass shading becomes deferred.
Case case_plainest(const Case *spec, bool keep_quality);

// Of a resolved case's values, groups and list included.
uint64_t case_digest(const Case *spec);
// Whether two resolved cases agree, group by group, in every option of this role. Lists are not compared.
bool case_same_options(const Case *left, const Case *right, OptionRole role);

// Sets a valid value on the case and on every group.
void case_copy_option(Case *spec, const Option *option, const Options *source);
// Gives every group the case's values of the options that hold for the whole frame.
void case_update_groups(Case *spec);
// Shares `total` among the groups that have objects, in proportion; each keeps at least one.
bool case_share_draws(Case *spec, uint32_t total, Error *error);

// What the frame holds, over all groups or listed draws.
typedef struct {
    bool blended, moving, varying, tessellated, shader_depth;
    bool opaque_without_depth; // An opaque object does not both test and write depth.
    uint32_t meshes, passes;
    uint32_t left_to_cpu; // Objects of a GPU-driven method whose order matters: those, and blended ones.
    unsigned opaque_methods, blended_methods; // A bit for each Method of such groups.
    unsigned method_traits;                   // Of all those.
} CaseContents;

CaseContents case_contents(const Case *spec);

static inline bool contents_mix_methods(const CaseContents *contents) {
    return __builtin_popcount(contents->opaque_methods | contents->blended_methods) > 1;
}
