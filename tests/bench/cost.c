// Runs a command with its output discarded. Prints its seconds, and the megabytes of its largest process.
// GPU servers lack GNU time, and a shell's own start-up would swamp a command of a few milliseconds.
#include "platform/clock.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int main(int argc, char **argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    uint64_t start_ns = clock_now_ns();
    pid_t child;
    int status;
    if (argc < 2 || posix_spawnp(&child, argv[1], &actions, NULL, argv + 1, environ) ||
        waitpid(child, &status, 0) < 0)
        return 127;
    double seconds = clock_seconds_since(start_ns);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.4g %.4g\n", seconds, (double)usage.ru_maxrss * 1024 / 1e6);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128;
}
