// Reads a GFXReconstruct capture, as version 0.9 or 1 of gfxrecon-convert writes it.
#pragma once

#include "import/frames.h"
#include "import/imported.h"

#include <stdio.h>

// It may stop before the end of the stream.
// The error leaves the file's name to the caller, who finishes `imported` whatever the outcome.
bool capture_read(FILE *stream, FrameChoice choice, Imported *imported, Error *error);
