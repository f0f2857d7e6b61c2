#define _GNU_SOURCE
#include "platform/callgrind.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/tool.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#define HAS_CALLGRIND true
#else
#define HAS_CALLGRIND false
#define CALLGRIND_START_INSTRUMENTATION (void)0
#define CALLGRIND_STOP_INSTRUMENTATION (void)1
#define CALLGRIND_TOGGLE_COLLECT (void)0
#define CALLGRIND_DUMP_STATS (void)0
#endif

// Holds the path of the profile, which is a file in memory, so that a crash leaves none behind.
#define PROFILE_VARIABLE "DCBENCH_CALLGRIND_PROFILE"

static const char *profile_path;

bool callgrind_is_at_hand(Error *error) {
    Tool tool;
    if (!HAS_CALLGRIND)
        return error_set(error, "this dcbench was built without valgrind's headers; install valgrind, and "
                                "run make clean and make");
    if (!tool_start(&tool, (const char *[]){"valgrind", "--version", NULL}, error))
        return error_set(error, "it needs valgrind; on Debian or Ubuntu, install that package");
    tool_finish(&tool, &(Error){""});
    return true;
}

void callgrind_prepare_child(const char ***arguments) {
    static const char *const fixed[] = {
        "valgrind",
        "--tool=callgrind",
        "--command-line-only=yes",
        "--quiet",
        "--vgdb=no",
        "--instr-atstart=no",
        "--collect-atstart=no",
        "--combine-dumps=yes",
        "--compress-strings=no",
        "--separate-recs=1",
    };
    char *path = text_format("/proc/self/fd/%d", memfd_create("callgrind", 0));
    setenv(PROFILE_VARIABLE, path, 1);
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        arrput(*arguments, fixed[i]);
    arrput(*arguments, text_format("--callgrind-out-file=%s", path));
    free(path);
}

__attribute__((constructor)) static void find_profile(void) {
    profile_path = getenv(PROFILE_VARIABLE);
}

bool callgrind_is_running(void) {
    return profile_path;
}

void callgrind_instrument(bool on) {
    if (on)
        CALLGRIND_START_INSTRUMENTATION;
    else
        CALLGRIND_STOP_INSTRUMENTATION;
}

void callgrind_toggle(void) {
    CALLGRIND_TOGGLE_COLLECT;
}

static FunctionCount *entry_for(FunctionCount **functions, const FunctionCount *named) {
    for (size_t i = 0; i < arrlenu(*functions); i++)
        if (!strcmp((*functions)[i].name, named->name))
            return &(*functions)[i];
    arrput(*functions, *named);
    return &arrlast(*functions);
}

// A line of costs is a position and a count. The one after "calls=" is of the callee, which has its own.
static void read_profile(FILE *profile, FunctionCount **functions, double weight) {
    FunctionCount library = {0}, function = {0};
    char *line = NULL;
    size_t room = 0;
    for (bool of_callee = false; getline(&line, &room, profile) > 0;
         of_callee = text_starts_with(line, "calls=")) {
        line[strcspn(line, "\n")] = 0;
        const char *slash = strrchr(line, '/'), *space = strchr(line, ' ');
        if (text_starts_with(line, "ob="))
            utf8_store(library.name, sizeof library.name, slash ? slash + 1 : line + 3);
        else if (text_starts_with(line, "fn="))
            utf8_store(function.name, sizeof function.name,
                       text_starts_with(line, "fn=0x") ? library.name : line + 3);
        else if (!of_callee && space && (isdigit((unsigned char)*line) || strchr("+-*", *line)))
            entry_for(functions, &function)->instructions += weight * strtod(space, NULL);
    }
    free(line);
}

void callgrind_collect(FunctionCount **functions, double weight) {
    CALLGRIND_DUMP_STATS;
    FILE *profile = fopen(profile_path, "r+");
    if (!profile)
        fatal("cannot read callgrind's profile");
    read_profile(profile, functions, weight);
    if (ftruncate(fileno(profile), 0))
        fatal("cannot empty callgrind's profile");
    fclose(profile);
}
