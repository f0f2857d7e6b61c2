#include "draw/record_ranges.h"

#include "base/memory.h"
#include "draw/slices.h"

uint32_t record_ranges_capacity(const Options *options, uint32_t part_count) {
    return options->threads + options->submissions + options->target_switches + part_count;
}

uint32_t record_ranges_cut(const Options *options, const Part *parts, const uint32_t *part_ends,
                           uint32_t part_count, RecordRange *ranges) {
    uint32_t draws = part_ends[part_count - 1], visits = options->target_switches + 1;
    uint32_t thread = 0, submission = 0, visit = 0, part = 0, first = 0;
    bool next_part = true;
    for (uint32_t count = 1;; count++) {
        uint32_t thread_end = slice_start(draws, thread + 1, options->threads);
        uint32_t submission_end = slice_start(draws, submission + 1, options->submissions);
        uint32_t visit_end = slice_start(draws, visit + 1, visits);
        uint32_t end = MIN(MIN(thread_end, submission_end), MIN(visit_end, part_ends[part]));
        RecordRange *range = &ranges[count - 1];
        *range = (RecordRange){first, end, thread, submission, part, .opens_part = next_part};

        // A thread with no draws gets no range; submissions, switches and parts happen even when empty.
        while (end < draws && slice_start(draws, thread + 1, options->threads) == end)
            thread++;
        bool next_submission = submission_end == end && submission + 1 < options->submissions;
        next_part = part_ends[part] == end && part + 1 < part_count;
        range->then_switches = visit_end == end && visit + 1 < visits;
        bool splits = next_submission || range->then_switches ||
                      (next_part && parts[part + 1].pass != parts[part].pass);
        bool is_last = !splits && !next_part && end == draws;
        // A render pass ends, or is suspended, with its primary command buffer.
        bool ends_primary = thread != range->thread && options->command_buffers == COMMAND_BUFFERS_PRIMARY;
        range->closes_pass = splits || is_last || ends_primary;
        range->suspends = ends_primary && !splits && options_have(options, TRAIT_SUSPENDS);
        if (is_last)
            return count;
        submission += next_submission;
        part += next_part;
        visit += range->then_switches;
        first = end;
    }
}
