// The scene members "meshes_triangles" and "draw_list", which give a frame draw by draw.
#pragma once

#include "base/stream.h"
#include "options/case.h"
#include "options/json.h"

// From a scene's root object. The caller finishes the list, whatever the outcome.
bool draw_list_read(const JsonSource *scene, DrawList *list, Error *error);
// Prints the members, indented for a root object, one draw a line; no comma or newline follows.
void draw_list_write(Stream *stream, const DrawList *list);
uint64_t draw_list_digest(const DrawList *list);
// Sets `draws`, `shaders`, `materials` and `meshes` to what the list has.
void draw_list_describe(const DrawList *list, Options *options);
void draw_list_finish(DrawList *list);
