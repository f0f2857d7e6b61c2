// A frame's `uploads` and `barriers`. They are shared out among its passes, and recorded before each.
#pragma once

#include "render/recorder.h"

// Each frame in flight has its own destinations, and each upload its own place in them, so none needs a
// barrier.
typedef struct {
    uint32_t into_textures; // How many of the uploads.
    Buffer staging;
    struct {
        Buffer buffer;
        Image texture;
        Image transitioned; // By the barriers.
    } frames[LIMIT_FRAMES_IN_FLIGHT];
} FrameTransfers;

FrameTransfers frame_transfers_create(const RenderContext *context);
// Outside a render pass.
void frame_transfers_record(const FrameTransfers *transfers, const Recorder *recorder, uint32_t pass);
