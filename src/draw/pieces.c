#include "draw/pieces.h"

#include "base/memory.h"
#include "draw/slices.h"

uint32_t pieces_capacity(const Options *options, uint32_t pass_count) {
    return options->threads + options->submissions + options->target_switches + pass_count;
}

uint32_t pieces_cut(const Options *options, const uint32_t *pass_ends, uint32_t pass_count, Piece *pieces) {
    uint32_t draws = pass_ends[pass_count - 1], stays = options->target_switches + 1;
    uint32_t thread = 0, submission = 0, stay = 0, pass = 0, first = 0;
    for (uint32_t count = 1;; count++) {
        uint32_t thread_end = slice_start(draws, thread + 1, options->threads);
        uint32_t submission_end = slice_start(draws, submission + 1, options->submissions);
        uint32_t stay_end = slice_start(draws, stay + 1, stays);
        uint32_t end = MIN(MIN(thread_end, submission_end), MIN(stay_end, pass_ends[pass]));
        Piece *piece = &pieces[count - 1];
        *piece = (Piece){.first = first, .end = end, .thread = thread, .submission = submission};

        // A thread with no draws gets no piece; submissions, switches and passes happen even when empty.
        while (end < draws && slice_start(draws, thread + 1, options->threads) == end)
            thread++;
        bool next_submission = submission_end == end && submission + 1 < options->submissions;
        bool next_pass = pass_ends[pass] == end && pass + 1 < pass_count;
        piece->then_switches = stay_end == end && stay + 1 < stays;
        bool parts = next_submission || next_pass || piece->then_switches;
        // A render pass cannot span primary command buffers.
        piece->closes_pass = parts || end == draws || options->command_buffers == COMMAND_BUFFERS_PRIMARY;
        if (!parts && end == draws)
            return count;
        submission += next_submission;
        pass += next_pass;
        stay += piece->then_switches;
        first = end;
    }
}
