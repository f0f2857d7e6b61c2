#define _GNU_SOURCE
#include "platform/process.h"

#include "base/containers.h"
#include "platform/callgrind.h"
#include "platform/clock.h"
#include "platform/posix/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_NS = 500000 };

#if PROCESS_CHECKS_LEAKS
// Keeps drivers loaded. What an unloaded one held in its globals would count as leaked, by code without a
// name.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

// If we were started with a standard stream closed, a new descriptor would take its number.
static int move_past_standard_streams(int descriptor, int command) {
    int moved = fcntl(descriptor, command, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

static void become_child(pid_t parent, int socket, ProcessMain *serve, Launch launch) {
    child_tie_to_parent();
    if (getppid() != parent)
        _exit(EXIT_CASE_FAILED);
    // Ctrl-C reaches the whole group; the parent decides what follows.
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    socket = move_past_standard_streams(socket, F_DUPFD);
    process_send_output_to_errors();
    for (size_t i = 0; i < arrlenu(launch.environment); i++)
        putenv((char *)launch.environment[i]);
    char number[16];
    snprintf(number, sizeof number, "%d", socket);
    const char **arguments = NULL;
    if (launch.under_callgrind)
        callgrind_prepare_child(&arguments);
    for (size_t i = 0; i < arrlenu(launch.linker); i++)
        arrput(arguments, launch.linker[i]);
    if (arguments) {
        const char *own[] = {realpath(child_program(), NULL), WORKER_FLAG, number, NULL};
        memcpy(arraddnptr(arguments, COUNT_OF(own)), own, sizeof own);
        execvp(*arguments, (char *const *)arguments);
        error_print("cannot start %s: %s", *arguments, strerror(errno));
        _exit(EXIT_CASE_FAILED);
    }
    if (child_can_exec())
        execl(child_program(), CHILD_NAME, WORKER_FLAG, number, (char *)NULL);
    // An emulator may not be able to exec. The fork will do, since the parent has loaded no driver.
    serve(socket);
}

bool process_start(Process *process, ProcessMain *serve, Launch launch, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        return error_set(error, "cannot make a socket for a worker process: %s", strerror(errno));
    // macOS ignores a single call's wish not to wait.
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    signal(SIGCHLD, SIG_DFL); // If it is ignored, exit statuses are lost.
    fflush(NULL);
    pid_t parent = getpid(), child = fork();
    if (child < 0) {
        error_format(error, "cannot start a worker process: %s; --in-process needs none", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    if (!child) {
        close(ends[0]);
        become_child(parent, ends[1], serve, launch);
    }
    close(ends[1]);
    *process = (Process){.id = child, .channel = move_past_standard_streams(ends[0], F_DUPFD_CLOEXEC)};
    return true;
}

void process_settle_child(ChannelEnd end) {
    fcntl((int)end, F_SETFD, FD_CLOEXEC);
    child_settle();
}

bool process_ends_within(Process *process, double seconds) {
    for (uint64_t start_ns = clock_now_ns();; clock_sleep_until(clock_now_ns() + POLL_NS)) {
        process->ended = process->ended || waitpid((pid_t)process->id, &process->status, WNOHANG) != 0;
        if (process->ended || clock_seconds_since(start_ns) >= seconds)
            return process->ended;
    }
}

void process_kill(const Process *process) {
    kill((pid_t)process->id, SIGKILL);
}

bool process_exited_well(const Process *process, Error *cause) {
    int status = process->status, number = WTERMSIG(status);
    if (WIFEXITED(status))
        return !WEXITSTATUS(status) || error_set(cause, "exited with code %d", WEXITSTATUS(status));
    if (number == SIGKILL)
        return error_set(cause, "was killed (signal 9), as happens when memory runs out");
    return error_set(cause, "crashed: %s (signal %d)", strsignal(number), number);
}

void process_release(const Process *process) {
    close((int)process->channel);
}

int process_keep_descriptor(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}
