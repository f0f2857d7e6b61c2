#include "measure/picture_check.h"

#include "base/containers.h"
#include "draw/census.h"
#include "render/support.h"
#include "scene/build.h"

#include <inttypes.h>
#include <math.h>

// A scene that covers fewer pixels than this may miss them all.
enum { FEWEST_SURE_FRAGMENTS = 1000 };

static const double MOST_OPEN_SHARE = 0.1;

struct ReferenceHash {
    uint64_t key, value; // The reference case's digest, and its picture's hash.
};

void picture_checker_finish(PictureChecker *checker) {
    hmfree(checker->known);
}

Pixels picture_take(Renderer *renderer, Scene *scene, const Options *options, uint32_t frames_drawn) {
    renderer_drain(renderer);
    for (; frames_drawn < options->frames_in_flight; frames_drawn++)
        renderer_submit(renderer, frames_drawn);
    scene_move(scene, PICTURE_FRAME);
    Pixels pixels = pixels_create(options->size);
    renderer_capture(renderer, PICTURE_FRAME, (uint8_t *)pixels.rgba);
    return pixels;
}

Pixels picture_render(Resources *resources, const Case *spec, View view) {
    Scene *scene = scene_create(spec);
    Renderer *renderer = renderer_create(resources, spec, scene, view);
    Pixels pixels = picture_take(renderer, scene, &spec->options, spec->options.frames_in_flight);
    renderer_destroy(renderer);
    scene_destroy(scene);
    return pixels;
}

bool picture_count(Renderer *renderer, const Scene *scene, const Options *options, Pixels pixels,
                   Picture *picture, Error *error) {
    Census census = census_take(scene, options, PICTURE_FRAME);
    // The reference would be just as empty. Additive objects can add up to plain white.
    if (census.wide_fragments > FEWEST_SURE_FRAGMENTS && pixels_count(pixels) > FEWEST_SURE_FRAGMENTS &&
        pixels_are_uniform(pixels) && pixels.rgba[0][0] != UINT8_MAX)
        return error_set(error, "wrong picture: nothing was drawn");
    Statistics counted;
    if (!renderer_count(renderer, PICTURE_FRAME, &counted))
        return true;
    uint64_t expected = census.triangles + options->backdrop;
    if (counted.primitives < expected)
        return error_set(error,
                         "wrong picture: the device drew %" PRIu64 " triangles of the scene's %" PRIu64,
                         counted.primitives, expected);
    // A tiler may count a pass once for each tile. That is no fault, but it proves nothing either.
    picture->primitives_counted = counted.primitives == expected;
    picture->overdraw = (double)counted.fragments / (double)pixels_count(pixels);
    return true;
}

// Push constants need no memory or descriptor for each object, so they serve at any size.
static Case reference_case(const Gpu *gpu, const Case *spec, bool keep_quality, bool counted) {
    Case reference = case_plainest(spec, keep_quality);
    Error never;
    case_set(&reference, "constants", "push", &never);
    // Draws that go missing from the same order would go missing from both pictures.
    if (!counted && spec->options.sort == SORT_OFF)
        case_set(&reference, "sort", "front-to-back", &never);
    case_resolve_for_machine(&reference, 1, gpu_info(gpu)->type == DEVICE_SOFTWARE);
    return reference;
}

static PixelDifference difference_from(PictureChecker *checker, const Case *reference, Pixels pixels,
                                       uint64_t hash) {
    uint64_t digest = case_digest(reference);
    if (hmgeti(checker->known, digest) >= 0 && hmget(checker->known, digest) == hash)
        return (PixelDifference){0};
    Pixels expected = picture_render(checker->resources, reference, VIEW_SCENE);
    uint64_t expected_hash = pixels_hash(expected);
    hmput(checker->known, digest, expected_hash);
    PixelDifference difference =
        expected_hash == hash ? (PixelDifference){0} : pixels_compare(pixels, expected);
    free(expected.rgba);
    return difference;
}

static bool has_slivers(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (spec->groups[i].options.stretch > 1)
            return true;
    return false;
}

static Pixels render_in_order(Resources *resources, const Case *reference, const char *sort) {
    Case sorted = case_copy(reference);
    case_set(&sorted, "sort", sort, &(Error){""});
    Pixels pixels = picture_render(resources, &sorted, VIEW_SCENE);
    case_finish(&sorted);
    return pixels;
}

// A sliver can snap to no area and still cover pixels, where SwiftShader's depth is then not a number. So the
// order of objects does show there. Opposite orders find those pixels, and all others must match.
static bool differs_only_by_order(Resources *resources, const Case *reference, Pixels pixels) {
    Pixels forwards = render_in_order(resources, reference, "front-to-back"),
           backwards = render_in_order(resources, reference, "back-to-front");
    size_t open = pixels_adopt_where_unlike(forwards, backwards, pixels);
    // Many more would be draws that went missing from both.
    bool only = (double)open <= MOST_OPEN_SHARE * (double)pixels_count(pixels) &&
                !pixels_compare(pixels, forwards).pixels;
    free(forwards.rgba);
    free(backwards.rgba);
    return only;
}

static bool is_exact(PictureChecker *checker, const Case *reference, Pixels pixels, Picture *picture,
                     Error *error) {
    PixelDifference difference = difference_from(checker, reference, pixels, picture->hash);
    return !difference.pixels ||
           (has_slivers(reference) && differs_only_by_order(checker->resources, reference, pixels)) ||
           error_set(error,
                     "wrong picture: %zu of %zu pixels (%.3g%%) differ from the plainest rendering, by up to "
                     "%u of 255",
                     difference.pixels, pixels_count(pixels),
                     100.0 * (double)difference.pixels / (double)pixels_count(pixels), difference.largest);
}

static bool is_close(PictureChecker *checker, const Case *reference, Pixels pixels, Picture *picture,
                     Error *error) {
    PixelDifference difference = difference_from(checker, reference, pixels, picture->hash);
    picture->difference = difference.mean;
    // A tiny picture has too few pixels for their errors to cancel.
    double allowed = MAX(QUALITY_TOLERANCE, 4 / sqrt((double)pixels_count(pixels)));
    return difference.coarse_mean <= allowed ||
           error_set(
               error,
               "wrong picture: its blocks are %.1f%% from full quality on average, and %.1f%% is allowed",
               100 * difference.coarse_mean, 100 * allowed);
}

bool picture_compare(PictureChecker *checker, const Case *spec, bool force, Pixels pixels, Picture *picture,
                     Error *error) {
    Case exact = reference_case(checker->resources->gpu, spec, true, picture->primitives_counted),
         full_quality = reference_case(checker->resources->gpu, spec, false, picture->primitives_counted);
    bool right = true;
    // A reference can need more than the device has, where the case saves memory. The case is then
    // unverified.
    if (support_check(checker->resources->gpu, &exact, VIEW_SCENE, force, error) &&
        support_check(checker->resources->gpu, &full_quality, VIEW_SCENE, force, error))
        right = picture->verified = is_exact(checker, &exact, pixels, picture, error) &&
                                    (case_digest(&exact) == case_digest(&full_quality) ||
                                     is_close(checker, &full_quality, pixels, picture, error));
    case_finish(&exact);
    case_finish(&full_quality);
    return right;
}
