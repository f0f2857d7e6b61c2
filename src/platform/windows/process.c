#include "platform/process.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16 };

// A named pipe, since an anonymous one cannot be waited for with a time limit. It takes one client, and that
// is us.
static bool make_pipe(HANDLE *ours, HANDLE *childs) {
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\dcbench-%lu-%" PRIx64, GetCurrentProcessId(), clock_now_ns());
    *ours = CreateNamedPipeA(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE)
        return false;
    *childs = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0,
                          &(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE}, OPEN_EXISTING,
                          FILE_FLAG_OVERLAPPED, NULL);
    return *childs != INVALID_HANDLE_VALUE;
}

bool process_start(Process *process, ProcessMain *serve, Launch launch, Error *error) {
    (void)serve; // The child finds it through process_serve_if_child().
    static char program[LONGEST_PATH];
    GetModuleFileNameA(NULL, program, sizeof program);
    HANDLE ours, childs;
    if (!make_pipe(&ours, &childs)) {
        error_format(error, "cannot make a pipe for a worker process: %s", win32_error_text(GetLastError()));
        CloseHandle(ours);
        return false;
    }
    char number[24];
    snprintf(number, sizeof number, "%" PRIdPTR, (intptr_t)childs);
    fflush(NULL);
    HANDLE child = win32_spawn((Win32Child){program, (const char *[]){"dcbench", WORKER_FLAG, number, NULL},
                                            launch.environment, NULL},
                               error);
    CloseHandle(childs);
    if (!child) {
        CloseHandle(ours);
        return error_set(error, "cannot start a worker process: %s; --in-process needs none", error->text);
    }
    *process = (Process){.id = (intptr_t)child, .channel = (ChannelEnd)ours};
    return true;
}

// At once, before any debugger or error report is started.
static LONG WINAPI exit_with_exception(EXCEPTION_POINTERS *exception) {
    system_exit_at_once((int)exception->ExceptionRecord->ExceptionCode);
}

void process_settle_child(ChannelEnd end) {
    SetHandleInformation((HANDLE)end, HANDLE_FLAG_INHERIT, 0);
    SetUnhandledExceptionFilter(exit_with_exception);
}

bool process_ends_within(Process *process, double seconds) {
    DWORD ms = seconds * 1000 < INFINITE ? (DWORD)(seconds * 1000) : INFINITE;
    process->ended = WaitForSingleObject((HANDLE)process->id, ms) == WAIT_OBJECT_0;
    return process->ended;
}

void process_kill(const Process *process) {
    TerminateProcess((HANDLE)process->id, EXIT_CASE_FAILED);
}

bool process_exited_well(const Process *process, Error *cause) {
    return win32_exited_well((HANDLE)process->id, cause);
}

void process_release(const Process *process) {
    CloseHandle((HANDLE)process->channel);
    CloseHandle((HANDLE)process->id);
}

int process_keep_descriptor(int descriptor) {
    return dup(descriptor);
}
