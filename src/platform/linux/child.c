#include "platform/posix/child.h"

#include <signal.h>
#include <sys/auxv.h>
#include <sys/prctl.h>

void child_tie_to_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void child_settle(void) {
    prctl(PR_SET_NAME, CHILD_NAME); // It would be listed as "exe".
}

const char *child_program(void) {
    return "/proc/self/exe";
}

// Without a base address, that path leads to the dynamic linker, through which we were started.
bool child_can_exec(void) {
    return getauxval(AT_BASE);
}
