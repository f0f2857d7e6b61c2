#include "platform/system.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some C libraries declare it.

void system_start(void) {
    // These would end the process without a word, and a reader that has gone must not cost the --output
    // files.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void system_exit_at_once(int code) {
    _Exit(code);
}

char *const *system_environment(void) {
    return environ;
}

void system_set_variable(const char *name, const char *value) {
    setenv(name, value, 1);
}

bool system_is_elevated(void) {
    return geteuid() != getuid() || getegid() != getgid();
}

void system_host_name(char *name, size_t size) {
    if (gethostname(name, size))
        *name = 0;
    name[size - 1] = 0;
}
