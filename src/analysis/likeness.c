#include "analysis/likeness.h"

#include "base/memory.h"
#include "options/value.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stdlib.h>

enum { CHANNELS = 3, PLAIN_DIFFERENCE = 48 };

typedef struct {
    unsigned char *pixels;
    int width, height;
} Image;

static Image decode(const CaseResult *measured) {
    Blob jpeg = measured->blobs[BLOB_THUMBNAIL];
    Image image = {0};
    if (jpeg.bytes)
        image.pixels =
            stbi_load_from_memory(jpeg.bytes, (int)jpeg.size, &image.width, &image.height, NULL, CHANNELS);
    return image;
}

static bool same_quality(const Case *base, const Case *new) {
    for (const Option *option = option_table; option < option_table + option_count; option++)
        for (uint32_t i = 0; option->role == ROLE_QUALITY && i < base->group_count; i++)
            if (!option_equal(option, &base->groups[i].options, &new->groups[i].options))
                return false;
    return true;
}

static double share_that_differs(const Image *base, const Image *new) {
    size_t count = (size_t)base->width * (size_t)base->height, differing = 0;
    for (size_t pixel = 0; pixel < count; pixel++) {
        int most = 0;
        for (size_t i = pixel * CHANNELS; i < (pixel + 1) * CHANNELS; i++)
            most = MAX(most, abs(base->pixels[i] - new->pixels[i]));
        differing += most > PLAIN_DIFFERENCE;
    }
    return (double)differing / (double)count;
}

double likeness_mismatch(const CaseResult *base, const CaseResult *new) {
    if (!case_result_same_workload(base, new) || !same_quality(&base->spec, &new->spec))
        return NAN;
    Image left = decode(base), right = decode(new);
    bool comparable = left.pixels && right.pixels && left.width == right.width && left.height == right.height;
    double share = comparable ? share_that_differs(&left, &right) : NAN;
    stbi_image_free(left.pixels);
    stbi_image_free(right.pixels);
    return share;
}
