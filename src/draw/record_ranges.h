// Cuts a frame's list wherever the thread, the submission, the method or the render pass changes.
#pragma once

#include "scene/scene.h"

typedef struct {
    uint32_t first, end;
    uint32_t thread, submission, part;
    bool opens_part;
    bool closes_pass;
    bool suspends;      // Its pass closes only for the command buffer's end, and resumes in the next.
    bool then_switches; // Another render target is visited after this range.
} RecordRange;

static inline bool record_range_ends_pass(const RecordRange *range) {
    return range->closes_pass && !range->suspends;
}

uint32_t record_ranges_capacity(const Options *options, uint32_t part_count);

// `part_ends` rises, and ends with the number of draws. Gives the number of ranges, at least 1. They are in
// draw order, and a thread's ranges lie within its slice (draw/slices.h).
uint32_t record_ranges_cut(const Options *options, const Part *parts, const uint32_t *part_ends,
                           uint32_t part_count, RecordRange *ranges);
