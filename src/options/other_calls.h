// The scene member "other_calls": the Vulkan calls of a real frame that its listed draws do not replay.
#pragma once

#include "base/stream.h"
#include "options/json.h"

#include <stdbool.h>
#include <stdint.h>

enum { LIMIT_OTHER_CALLS = 1024 };

typedef struct {
    char text[64];
} CallName;

typedef struct {
    CallName name;
    uint32_t count;
} OtherCall;

// Whether it could name a function of Vulkan: "vk" and then letters and digits that fit a CallName.
bool call_name_is_valid(const char *name);
// Without a number or the capitals of an extension at its end: vkQueueSubmit for vkQueueSubmit2KHR.
CallName call_name_stem(const char *name);

// From a scene's root object, into a growable array (base/containers.h) that the caller frees.
bool other_calls_read(const JsonSource *scene, OtherCall **calls, Error *error);
// Prints the member and a comma, indented for a root object; nothing if there are no calls.
void other_calls_write(Stream *stream, const OtherCall *calls);
