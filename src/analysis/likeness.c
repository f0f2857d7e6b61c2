#include "analysis/likeness.h"

#include "base/memory.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stdlib.h>

enum { CHANNELS = 3, BLOCK_SIDE = 4, PLAIN_DIFFERENCE = 32 };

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

static bool block_differs(const Image *base, const Image *new, int left, int top) {
    int sums[CHANNELS] = {0};
    for (int y = top; y < top + BLOCK_SIDE; y++)
        for (int at = (y * base->width + left) * CHANNELS, i = 0; i < BLOCK_SIDE * CHANNELS; i++)
            sums[i % CHANNELS] += base->pixels[at + i] - new->pixels[at + i];
    return MAX(abs(sums[0]), MAX(abs(sums[1]), abs(sums[2]))) > PLAIN_DIFFERENCE * BLOCK_SIDE * BLOCK_SIDE;
}

// By blocks, since sound drivers disagree about single pixels at edges.
static double share_that_differs(const Image *base, const Image *new) {
    double blocks = 0, differing = 0;
    for (int top = 0; top + BLOCK_SIDE <= base->height; top += BLOCK_SIDE) {
        for (int left = 0; left + BLOCK_SIDE <= base->width; left += BLOCK_SIDE) {
            blocks++;
            differing += block_differs(base, new, left, top);
        }
    }
    return blocks > 0 ? differing / blocks : NAN;
}

double likeness_mismatch(const CaseResult *base, const CaseResult *new) {
    if (!case_result_same_workload(base, new) || !case_same_options(&base->spec, &new->spec, ROLE_QUALITY))
        return NAN;
    Image left = decode(base), right = decode(new);
    bool comparable = left.pixels && right.pixels && left.width == right.width && left.height == right.height;
    double share = comparable ? share_that_differs(&left, &right) : NAN;
    stbi_image_free(left.pixels);
    stbi_image_free(right.pixels);
    return share;
}
