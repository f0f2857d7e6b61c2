// Proof that a case drew what it should, outside the timed frames.
#pragma once

#include "measure/pixels.h"
#include "render/renderer.h"

// The frame whose picture is checked. Camera, motion and varying counts are all well under way in it.
enum { PICTURE_FRAME = 22 };

// How far a quality option may move the picture: the coarse mean of measure/pixels.h.
#define QUALITY_TOLERANCE 0.05

typedef struct ReferenceHash ReferenceHash;

typedef struct {
    Resources *resources;
    ReferenceHash *known; // So that the cases of one workload need one reference between them.
} PictureChecker;

void picture_checker_finish(PictureChecker *checker);

// Draws PICTURE_FRAME with a renderer that has drawn others, once more if its ring has not wrapped yet.
Pixels picture_take(Renderer *renderer, Scene *scene, const Options *options, uint32_t frames_drawn);
// Of a resolved case, with a renderer of its own: no other may exist.
Pixels picture_render(Resources *resources, const Case *spec, View view);

// Counts the frame's primitives against the scene's, and its fragments. Call after picture_take().
bool picture_count(Renderer *renderer, const Scene *scene, const Options *options, Pixels pixels,
                   Picture *picture, Error *error);
// Holds the pixels against the plainest rendering. The case's renderer must be gone.
bool picture_compare(PictureChecker *checker, const Case *spec, bool force, Pixels pixels, Picture *picture,
                     Error *error);
