// Reads a GFXReconstruct capture, as version 0.9 or 1 of gfxrecon-convert writes it.
#pragma once

#include "import/imported.h"

// `frame` counts from 1, and 0 asks for a representative one. It may stop before the end of the stream.
// The error leaves the file's name to the caller, who finishes `imported` whatever the outcome.
bool capture_read(FILE *stream, uint32_t frame, Imported *imported, Error *error);
