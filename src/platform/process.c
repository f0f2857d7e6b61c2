#include "platform/process.h"

#include <stdio.h>
#include <unistd.h>

// A process that is stuck inside a kernel driver cannot even be killed.
static const double KILL_WAIT_S = 10;

bool process_has_ended(Process *process) {
    return process_ends_within(process, 0);
}

bool process_finish(Process *process, double grace_s, Error *cause) {
    bool by_itself = process_ends_within(process, grace_s);
    if (!by_itself) {
        process_kill(process);
        process_ends_within(process, KILL_WAIT_S);
    }
    Error end = {"hung while ending, and was killed"};
    bool well = by_itself && process_exited_well(process, &end);
    process_release(process);
    return well || error_set(cause, "the worker %s", end.text);
}

int process_divert_output(void) {
    fflush(stdout);
    int diverted = process_keep_descriptor(STDOUT_FILENO);
    process_send_output_to_errors();
    return diverted;
}

void process_restore_output(int diverted) {
    fflush(stdout);
    if (diverted < 0) {
        close(STDOUT_FILENO);
        return;
    }
    dup2(diverted, STDOUT_FILENO);
    close(diverted);
}
