#include "platform/drm.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// The kernel's struct drm_version, whose header comes only with libdrm.
typedef struct {
    int numbers[3];
    struct {
        size_t length;
        char *text;
    } name, date, description;
} DrmVersion;

bool drm_node_is_shim(int64_t minor) {
    char path[48], description[16] = "";
    snprintf(path, sizeof path, "/dev/dri/renderD%" PRId64, minor);
    int node = open(path, O_RDWR | O_CLOEXEC);
    if (node < 0)
        return false;
    DrmVersion version = {.description = {sizeof description - 1, description}};
    // C libraries disagree on the type of the request.
#pragma GCC diagnostic ignored "-Wsign-conversion"
    ioctl(node, _IOWR('d', 0, DrmVersion), &version);
    close(node);
    return !strcmp(description, "shim");
}
