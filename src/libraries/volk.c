// The body of volk, which loads Vulkan at run time.
#define VOLK_IMPLEMENTATION
#include <volk.h>
