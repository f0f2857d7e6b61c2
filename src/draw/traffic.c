#include "draw/traffic.h"

#include "draw/attachments.h"

enum {
    INDEX_BYTES = 2,
    BINNED_TRIANGLE_BYTES = 24, // Half a vertex's position and varyings.
    TILE_ENTRY_BYTES = 4,
    GBUFFER_IMAGES = 2,
};

static double image_bytes(const Options *options) {
    return (double)options->size.width * options->size.height * ATTACHMENT_TEXEL_BYTES;
}

// What both kinds of GPU fetch.
static double input_bytes(const Options *options, const Census *census) {
    return (double)(census->vertices * sizeof(Vertex) + census->triangles * 3 * INDEX_BYTES +
                    census->objects * options->constant_bytes) +
           2.0 * options->uploads * UPLOAD_BYTES + census->texture_bytes;
}

// In whole images: every sample is read, and every pixel written.
static double resolve_images(const Options *options) {
    return options->msaa > 1 ? options->msaa + 1 : 0;
}

static double lighting_images(const Options *options) {
    return options->shading == SHADING_FORWARD ? 0 : GBUFFER_IMAGES + 1;
}

double traffic_on_tiler(const Options *options, const Census *census, uint32_t object_passes) {
    double images = options->shadows;
    for (uint32_t pass = 0; pass < object_passes; pass++)
        for (ImageRole role = 0; role < IMAGE_ROLES; role++) {
            AttachmentUse use = attachment_use(options, role, pass == 0, pass == object_passes - 1);
            if (use.attached)
                images +=
                    (double)attachment_samples(options, role) * ((use.load == COLOR_LOAD_KEEP) + use.store);
        }
    if (options->resolve == RESOLVE_SEPARATE)
        images += resolve_images(options);
    if (options->shading == SHADING_DEFERRED)
        images += lighting_images(options) + (options->color_load == COLOR_LOAD_KEEP);
    double side_targets =
        (double)options->target_switches * SIDE_TARGET_SIZE * SIDE_TARGET_SIZE * ATTACHMENT_TEXEL_BYTES;
    // Binned geometry is written once and read once.
    double binned =
        2 * (census->binned_triangles * BINNED_TRIANGLE_BYTES + census->tile_entries * TILE_ENTRY_BYTES);
    return images * image_bytes(options) + side_targets + binned + input_bytes(options, census);
}

double traffic_on_immediate(const Options *options, const Census *census, uint32_t object_passes) {
    double outputs = options->shading == SHADING_FORWARD ? 1 : GBUFFER_IMAGES;
    // Depth is read and written; colour is written, and read too when blending. Clears are free.
    double accesses = 2 * census->depth_fragments + outputs * census->fragments + census->blended_fragments;
    double resolves = options->resolve == RESOLVE_SEPARATE ? 1 : object_passes;
    double images = (options->backdrop ? outputs * options->msaa : 0) + resolves * resolve_images(options) +
                    lighting_images(options);
    return accesses * ATTACHMENT_TEXEL_BYTES * options->msaa + images * image_bytes(options) +
           input_bytes(options, census);
}
