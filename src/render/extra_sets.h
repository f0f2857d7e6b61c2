// The `extra_sets` that a frame allocates and writes. Nothing binds them.
#pragma once

#include "render/recorder.h"

typedef struct {
    SetLayout layout;
    VkDescriptorImageInfo image;
    VkDescriptorPool pools[LIMIT_FRAMES_IN_FLIGHT];
} ExtraSets;

ExtraSets extra_sets_create(const RenderContext *context);
void extra_sets_write(const ExtraSets *sets, Recorder *recorder);
