// The bodies of the header-only stb libraries.
#define STB_DS_IMPLEMENTATION
#include "base/containers.h"

#include <string.h>

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

#define STBIW_MALLOC(bytes) memory_resize(NULL, bytes, 1)
#define STBIW_REALLOC(block, bytes) memory_resize(block, bytes, 1)
#define STBIW_FREE(block) free(block)
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
