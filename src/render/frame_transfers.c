#include "render/frame_transfers.h"

#include "draw/slices.h"

#include <math.h>
#include <string.h>

#define WRITE_LAYOUT VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

// Every device allows 4096 texels each way, which holds LIMIT_UPLOADS.
enum { UPLOADS_ACROSS = 4096 / UPLOAD_SIDE };

static Image create_texture(const RenderContext *context, uint32_t uploads) {
    ImageShape shape = {VK_FORMAT_R8G8B8A8_UNORM,
                        MIN(uploads, UPLOADS_ACROSS) * UPLOAD_SIDE,
                        (uploads + UPLOADS_ACROSS - 1) / UPLOADS_ACROSS * UPLOAD_SIDE,
                        1,
                        1,
                        VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    Image texture = scope_image(context->scope, shape, MEMORY_DEVICE);
    vulkan_transition(transfer_commands(&context->resources->gpu->transfer), texture.handle,
                      VK_IMAGE_LAYOUT_UNDEFINED, WRITE_LAYOUT);
    return texture;
}

FrameTransfers frame_transfers_create(const RenderContext *context) {
    const Options *options = context->options;
    FrameTransfers transfers = {.into_textures =
                                    (uint32_t)lround(options->uploads * options->texture_uploads)};
    size_t into_buffers = options->uploads - transfers.into_textures,
           bytes = (size_t)options->uploads * UPLOAD_BYTES;
    if (bytes) {
        transfers.staging =
            scope_buffer(context->scope, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_STAGING);
        memset(transfers.staging.mapped, 0x5a, bytes);
    }
    for (uint32_t frame = 0; frame < options->frames_in_flight; frame++) {
        if (into_buffers)
            transfers.frames[frame].buffer = scope_buffer(context->scope, into_buffers * UPLOAD_BYTES,
                                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
        if (transfers.into_textures)
            transfers.frames[frame].texture = create_texture(context, transfers.into_textures);
        if (options->barriers)
            transfers.frames[frame].transitioned = create_texture(context, 1);
    }
    return transfers;
}

// The two kinds take turns, as evenly as their numbers allow.
static void record_upload(const FrameTransfers *transfers, const Recorder *recorder, uint32_t number) {
    uint32_t uploads = recorder->context->options->uploads;
    uint32_t earlier_textures = slice_start(transfers->into_textures, number, uploads);
    VkDeviceSize source = (VkDeviceSize)number * UPLOAD_BYTES;
    if (slice_start(transfers->into_textures, number + 1, uploads) == earlier_textures) {
        VkBufferCopy copy = {source, (VkDeviceSize)(number - earlier_textures) * UPLOAD_BYTES, UPLOAD_BYTES};
        vkCmdCopyBuffer(recorder->commands, transfers->staging.handle,
                        transfers->frames[recorder->frame].buffer.handle, 1, &copy);
        return;
    }
    VkBufferImageCopy copy = {.bufferOffset = source,
                              .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageOffset = {(int32_t)(earlier_textures % UPLOADS_ACROSS * UPLOAD_SIDE),
                                              (int32_t)(earlier_textures / UPLOADS_ACROSS * UPLOAD_SIDE), 0},
                              .imageExtent = {UPLOAD_SIDE, UPLOAD_SIDE, 1}};
    vkCmdCopyBufferToImage(recorder->commands, transfers->staging.handle,
                           transfers->frames[recorder->frame].texture.handle, WRITE_LAYOUT, 1, &copy);
}

// To and fro, as around the update of a texture.
static void record_barrier(const FrameTransfers *transfers, const Recorder *recorder, uint32_t number) {
    vulkan_transition(recorder->commands, transfers->frames[recorder->frame].transitioned.handle,
                      !number      ? VK_IMAGE_LAYOUT_UNDEFINED
                      : number % 2 ? WRITE_LAYOUT
                                   : READ_LAYOUT,
                      number % 2 ? READ_LAYOUT : WRITE_LAYOUT);
}

// Uploads stand between the barriers, since a driver merges barriers that have no work between them.
void frame_transfers_record(const FrameTransfers *transfers, const Recorder *recorder, uint32_t pass) {
    const Options *options = recorder->context->options;
    uint32_t steps = MAX(options->barriers, options->uploads), passes = recorder->context->scene->pass_count;
    for (uint32_t step = slice_start(steps, pass, passes); step < slice_start(steps, pass + 1, passes);
         step++) {
        uint32_t barrier = slice_start(options->barriers, step, steps),
                 upload = slice_start(options->uploads, step, steps);
        if (slice_start(options->barriers, step + 1, steps) > barrier)
            record_barrier(transfers, recorder, barrier);
        if (slice_start(options->uploads, step + 1, steps) > upload)
            record_upload(transfers, recorder, upload);
    }
}
