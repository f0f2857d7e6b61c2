#include "draw/record_ranges.h"

#include "base/memory.h"
#include "draw/slices.h"

uint32_t record_ranges_capacity(const Options *options, uint32_t pass_count) {
    return options->threads + options->submissions + options->target_switches + pass_count;
}

uint32_t record_ranges_cut(const Options *options, const uint32_t *pass_ends, uint32_t pass_count,
                           RecordRange *ranges) {
    uint32_t draws = pass_ends[pass_count - 1], visits = options->target_switches + 1;
    uint32_t thread = 0, submission = 0, visit = 0, pass = 0, first = 0;
    for (uint32_t count = 1;; count++) {
        uint32_t thread_end = slice_start(draws, thread + 1, options->threads);
        uint32_t submission_end = slice_start(draws, submission + 1, options->submissions);
        uint32_t visit_end = slice_start(draws, visit + 1, visits);
        uint32_t end = MIN(MIN(thread_end, submission_end), MIN(visit_end, pass_ends[pass]));
        RecordRange *range = &ranges[count - 1];
        *range = (RecordRange){.first = first, .end = end, .thread = thread, .submission = submission};

        // A thread with no draws gets no range; submissions, switches and passes happen even when empty.
        while (end < draws && slice_start(draws, thread + 1, options->threads) == end)
            thread++;
        bool next_submission = submission_end == end && submission + 1 < options->submissions;
        bool next_pass = pass_ends[pass] == end && pass + 1 < pass_count;
        range->then_switches = visit_end == end && visit + 1 < visits;
        bool splits = next_submission || next_pass || range->then_switches;
        // A render pass ends, or is suspended, with its primary command buffer.
        range->closes_pass = splits || end == draws || options->command_buffers == COMMAND_BUFFERS_PRIMARY;
        range->suspends =
            range->closes_pass && !splits && end < draws && options_have(options, TRAIT_SUSPENDS);
        if (!splits && end == draws)
            return count;
        submission += next_submission;
        pass += next_pass;
        visit += range->then_switches;
        first = end;
    }
}
