// What device-generated commands need: execution sets, the layout of a sequence, each batch's sequence, and
// memory for the driver to preprocess them in.
#pragma once

#include "render/gpu_culling.h"
#include "render/technique.h"

#if HAS_GENERATED_COMMANDS

uint32_t sequences_words(bool draws_meshlets);
SequenceShape sequences_shape(const RenderContext *context);

// Writes the sequences into each frame's culling, and gives each frame a call for each bucket; with a
// prepass, those for it follow. `programs` is by a key's pipeline number.
void sequences_create(const RenderContext *context, const ProgramHandles *programs,
                      const GpuCulling *cullings, VkGeneratedCommandsInfoEXT **calls);

#endif
