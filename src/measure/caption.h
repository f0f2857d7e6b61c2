#pragma once

#include "gpu/presenter.h"

// Paints up to three lines. Characters outside ASCII show as '?'.
void caption_paint(Caption *caption, const char *text);
