// The bodies of the header-only stb libraries.
#define STB_DS_IMPLEMENTATION
#include "base/containers.h"

#include <string.h>

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
