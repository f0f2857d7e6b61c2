#include "platform/posix/child.h"

#include "base/error.h"

#include <errno.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <sys/event.h>
#include <unistd.h>

// The kernel cannot do it, and a thread would not outlast the exec.
void child_tie_to_parent(void) {
}

static void *end_with_parent(void *unused) {
    (void)unused;
    pid_t parent = getppid();
    int queue = kqueue();
    struct kevent event = {(uintptr_t)parent, EVFILT_PROC, EV_ADD, NOTE_EXIT, 0, NULL};
    // An orphan's parent is process 1. Watching a parent that has just gone fails.
    while (parent != 1 && kevent(queue, &event, 1, &(struct kevent){0}, 1, NULL) < 0 && errno == EINTR)
        continue;
    system_exit_at_once(EXIT_CASE_FAILED);
}

void child_settle(void) {
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, end_with_parent, NULL))
        fatal("cannot start a thread");
}

const char *child_program(void) {
    static char path[PATH_MAX];
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
    return path;
}

bool child_can_exec(void) {
    return true;
}
