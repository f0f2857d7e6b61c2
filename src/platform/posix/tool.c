#include "platform/tool.h"

#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Gives an errno value.
static int spawn(pid_t *child, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    // We ignore SIGPIPE, but it is what ends the tool if we are killed.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    int failure = posix_spawnp(child, arguments[0], &actions, &attributes, (char *const *)arguments,
                               system_environment());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool tool_start(Tool *tool, const char *const *arguments, Error *error) {
    int ends[2];
    if (pipe(ends))
        return error_set(error, "%s", error_system_text(errno));
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); // If it is ignored, exit statuses are lost.
    pid_t child = 0;
    int failure = spawn(&child, arguments, ends[1]);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        return error_set(error, "%s", error_system_text(failure));
    }
    *tool = (Tool){child, fdopen(ends[0], "r")};
    if (!tool->output)
        fatal("out of memory");
    return true;
}

bool tool_finish(Tool *tool, Error *cause) {
    bool abandoned = !feof(tool->output);
    if (abandoned)
        kill((pid_t)tool->id, SIGKILL);
    fclose(tool->output);
    Process ended = {.id = tool->id};
    waitpid((pid_t)tool->id, &ended.status, 0);
    return abandoned || process_exited_well(&ended, cause);
}
