// The draws that cover the screen: the backdrop, and the lighting of a G-buffer.
#pragma once

#include "render/techniques.h"

// A pipeline is null if the frame lacks that draw.
typedef struct {
    VkPipeline backdrop, lighting;
    VkDescriptorSet gbuffer;
} ScreenDraws;

ScreenDraws screen_draws_create(const RenderContext *context, const Techniques *techniques);
void screen_draw_backdrop(const ScreenDraws *screen, Recorder *recorder);
void screen_draw_lighting(const ScreenDraws *screen, Recorder *recorder);
