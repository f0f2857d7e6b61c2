#define _GNU_SOURCE
#include "platform/process.h"

#include "base/containers.h"
#include "platform/callgrind.h"
#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "dcbench"
#define CHILD_FLAG "--worker-on-socket"

// A process that is stuck inside a kernel driver ignores even SIGKILL.
static const double KILL_WAIT_S = 10;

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

static void send_output_to_errors(void) {
    if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

static void become_child(pid_t parent, int socket, ProcessMain *serve, Launch launch) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_CASE_FAILED);
    // Ctrl-C reaches the whole group; the parent decides what follows.
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    socket = move_past_standard_streams(socket, F_DUPFD);
    send_output_to_errors();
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
        const char *own[] = {realpath("/proc/self/exe", NULL), CHILD_FLAG, number, NULL};
        memcpy(arraddnptr(arguments, COUNT_OF(own)), own, sizeof own);
        execvp(*arguments, (char *const *)arguments);
        error_print("cannot start %s: %s", *arguments, strerror(errno));
        _exit(EXIT_CASE_FAILED);
    }
    // Without a base address, /proc/self/exe is the dynamic linker, through which we were started.
    if (getauxval(AT_BASE))
        execl("/proc/self/exe", PROGRAM, CHILD_FLAG, number, (char *)NULL);
    // An emulator may not be able to exec. The fork will do, since the parent has loaded no driver.
    serve(socket);
}

bool process_start(Process *process, ProcessMain *serve, Launch launch, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return error_set(error, "cannot make a socket for a worker process: %s", strerror(errno));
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
    *process = (Process){.id = child, .socket = move_past_standard_streams(ends[0], F_DUPFD_CLOEXEC)};
    return true;
}

void process_serve_if_child(int argc, char **argv, ProcessMain *serve) {
    if (argc != 3 || strcmp(argv[1], CHILD_FLAG) != 0)
        return;
    int socket = (int)strtol(argv[2], NULL, 10);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_NAME, PROGRAM); // It would be listed as "exe".
    // A worker leaves without flushing, and a driver's last words before a crash matter most.
    setvbuf(stdout, NULL, _IONBF, 0);
    serve(socket);
}

bool process_has_ended(Process *process) {
    if (!process->ended)
        process->ended = waitpid(process->id, &process->status, WNOHANG) != 0;
    return process->ended;
}

static bool ends_within(Process *process, double seconds) {
    uint64_t start_ns = clock_now_ns();
    while (!process_has_ended(process) && clock_seconds_since(start_ns) < seconds)
        clock_sleep_until(clock_now_ns() + 500000);
    return process->ended;
}

bool process_finish(Process *process, double grace_s, Error *cause) {
    bool by_itself = ends_within(process, grace_s);
    if (!by_itself) {
        kill(process->id, SIGKILL);
        ends_within(process, KILL_WAIT_S);
    }
    close(process->socket);
    if (!by_itself)
        return error_set(cause, "the worker hung while ending, and was killed");
    if (WIFEXITED(process->status))
        return !WEXITSTATUS(process->status) ||
               error_set(cause, "the worker exited with code %d", WEXITSTATUS(process->status));
    int number = WTERMSIG(process->status);
    if (number == SIGKILL)
        return error_set(cause, "the worker was killed (signal 9), as happens when memory runs out");
    return error_set(cause, "the worker crashed: %s (signal %d)", strsignal(number), number);
}

int process_divert_output(void) {
    fflush(stdout);
    int diverted = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    send_output_to_errors();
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
