#pragma once

#include "import/capture.h"

// Like capture_read(), for the path of a capture's JSON, "-", or a .gfxr file, which gfxrecon-convert is
// run on.
bool capture_file_read(const char *path, FrameChoice choice, Imported *imported, Error *error);
