// Shows a frame in a window, scaled to fill it, under a caption.
#pragma once

#include "gpu/gpu.h"
#include "options/options.h"
#include "platform/window.h"

enum { CAPTION_WIDTH = 1024, CAPTION_HEIGHT = 80 };

// Grey, so that the order of the window's channels does not matter.
typedef struct {
    uint32_t pixels[CAPTION_HEIGHT][CAPTION_WIDTH];
} Caption;

typedef struct Presenter Presenter;

// The Gpu was opened with the window's extensions.
Presenter *presenter_create(Gpu *gpu, Window *window, Error *error);
void presenter_destroy(Presenter *presenter);

// Whether the display's refresh limits the frame rate, because only FIFO presentation exists.
bool presenter_is_capped(const Presenter *presenter);

// `frame` rests in COLOR_ATTACHMENT_OPTIMAL. `window` is its present size in pixels. `caption` is NULL if it
// has not changed since the last call.
void presenter_show(Presenter *presenter, Image frame, Size window, const Caption *caption);
// Waits until no frame is being copied, after which the renderer may go.
void presenter_wait(Presenter *presenter);
