#include "platform/system.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Windows' shells leave wildcards to the program, and this has the C library expand them.
int _dowildcard = -1;

// A laptop's driver gives its discrete GPU to a program that exports these.
__declspec(dllexport) DWORD NvOptimusEnablement = 1, AmdPowerXpressRequestHighPerformance = 1;

static UINT users_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

static bool is_console(DWORD stream) {
    return GetConsoleMode(GetStdHandle(stream), &(DWORD){0});
}

// The manifest makes all our text UTF-8, but the console has a code page of its own.
static void borrow_console(void) {
    users_code_page = GetConsoleOutputCP();
    if ((is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE)) && users_code_page != CP_UTF8 &&
        SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

// Windows slows down a process whose window is not in front, and moves it to the slow cores.
static void refuse_throttling(void) {
    PROCESS_POWER_THROTTLING_STATE state = {PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                            PROCESS_POWER_THROTTLING_EXECUTION_SPEED, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

void system_start(void) {
    for (int descriptor = 0; descriptor <= 2; descriptor++)
        _setmode(descriptor, _O_BINARY);
    borrow_console();
    // No dialog, which would hold up a CI job. Children inherit this.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    // A library in the current folder is not ours to load.
    SetDllDirectoryA("");
    refuse_throttling();
    // This layer of AMD's driver can hide a laptop's other GPU.
    if (!getenv("DISABLE_LAYER_AMD_SWITCHABLE_GRAPHICS_1"))
        system_set_variable("DISABLE_LAYER_AMD_SWITCHABLE_GRAPHICS_1", "1");
}

void system_exit_at_once(int code) {
    if (users_code_page)
        SetConsoleOutputCP(users_code_page);
    TerminateProcess(GetCurrentProcess(), (UINT)code);
    abort();
}

char *const *system_environment(void) {
    return _environ;
}

void system_set_variable(const char *name, const char *value) {
    _putenv_s(name, value);
}

bool system_is_elevated(void) {
    union {
        TOKEN_MANDATORY_LABEL level;
        BYTE bytes[sizeof(TOKEN_MANDATORY_LABEL) + SECURITY_MAX_SID_SIZE];
    } label;
    HANDLE token = NULL;
    bool known = OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) &&
                 GetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label, &(DWORD){0});
    CloseHandle(token);
    return known && *GetSidSubAuthority(label.level.Label.Sid, 0) >= SECURITY_MANDATORY_HIGH_RID;
}

void system_host_name(char *name, size_t size) {
    if (!GetComputerNameExA(ComputerNameDnsHostname, name, &(DWORD){(DWORD)size}))
        *name = 0;
}

const char *win32_error_text(DWORD code) {
    static _Thread_local char text[512];
    if (code == ERROR_NOT_ENOUGH_MEMORY || code == ERROR_OUTOFMEMORY)
        fatal("out of memory");
    DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, text, sizeof text, NULL);
    while (length && strchr(". \r\n", text[length - 1]))
        text[--length] = 0;
    if (!length)
        snprintf(text, sizeof text, "error %lu", code);
    return text;
}
