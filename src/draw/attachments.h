// Which images a frame renders into, and what each render pass loads and stores.
#pragma once

#include "options/options.h"

typedef enum {
    IMAGE_OUTPUT,
    IMAGE_MULTISAMPLE,
    IMAGE_ALBEDO,
    IMAGE_NORMAL,
    IMAGE_DEPTH,
    IMAGE_ROLES,
} ImageRole;

// Of every attachment's format.
enum { ATTACHMENT_TEXEL_BYTES = 4 };
// Of the square target that `target_switches` visits.
enum { SIDE_TARGET_SIZE = 256 };
// Of each of the `uploads`: a square of texels, or as many bytes of a buffer.
enum { UPLOAD_SIDE = 32, UPLOAD_BYTES = UPLOAD_SIDE * UPLOAD_SIDE * ATTACHMENT_TEXEL_BYTES };

typedef struct {
    bool attached; // To the passes that draw the objects.
    ColorLoad load;
    bool store;
} AttachmentUse;

static inline bool attachment_is_gbuffer(ImageRole role) {
    return role == IMAGE_ALBEDO || role == IMAGE_NORMAL;
}

// The first image that the objects' colours go to. A G-buffer's second one follows it.
static inline ImageRole attachment_first_color(const Options *options) {
    return options->shading != SHADING_FORWARD ? IMAGE_ALBEDO
           : options->msaa > 1                 ? IMAGE_MULTISAMPLE
                                               : IMAGE_OUTPUT;
}

static inline AttachmentUse attachment_shadow_use(bool first_pass) {
    return (AttachmentUse){true, first_pass ? COLOR_LOAD_CLEAR : COLOR_LOAD_KEEP, true};
}

// 0 if the frame has no such image.
uint32_t attachment_samples(const Options *options, ImageRole role);
AttachmentUse attachment_use(const Options *options, ImageRole role, bool first_pass, bool last_pass);
