#include "platform/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A process that is stuck inside a kernel driver cannot even be killed.
static const double KILL_WAIT_S = 10;

void process_serve_if_child(int argc, char **argv, ProcessMain *serve) {
    if (argc != 3 || strcmp(argv[1], WORKER_FLAG) != 0)
        return;
    ChannelEnd end = (ChannelEnd)strtoll(argv[2], NULL, 10);
    process_settle_child(end);
    // A worker leaves without flushing, and a driver's last words before a crash matter most.
    setvbuf(stdout, NULL, _IONBF, 0);
    serve(end);
}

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

void process_send_output_to_errors(void) {
    if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        dup2(open(NULL_DEVICE, O_WRONLY), STDOUT_FILENO);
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
