#include "platform/tool.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { PIPE_BYTES = 1 << 20 };

bool tool_start(Tool *tool, const char *const *arguments, Error *error) {
    // Windows by itself would first look in the current folder, which may be a download.
    char program[4 * MAX_PATH];
    const char *folders = getenv("PATH");
    DWORD length =
        folders && *folders ? SearchPathA(folders, *arguments, ".exe", sizeof program, program, NULL) : 0;
    if (!length || length >= sizeof program)
        return error_set(error, "no %s.exe", *arguments);
    HANDLE reader, writer;
    if (!CreatePipe(&reader, &writer, NULL, PIPE_BYTES))
        return error_set(error, "%s", win32_error_text(GetLastError()));
    HANDLE child = win32_spawn((Win32Child){program, arguments, NULL, writer}, error);
    CloseHandle(writer);
    if (!child) {
        CloseHandle(reader);
        return false;
    }
    *tool = (Tool){(intptr_t)child, _fdopen(_open_osfhandle((intptr_t)reader, _O_RDONLY | _O_BINARY), "rb")};
    if (!tool->output)
        fatal("out of memory");
    return true;
}

bool tool_finish(Tool *tool, Error *cause) {
    HANDLE child = (HANDLE)tool->id;
    bool abandoned = !feof(tool->output);
    if (abandoned)
        TerminateProcess(child, EXIT_CASE_FAILED);
    fclose(tool->output);
    WaitForSingleObject(child, INFINITE);
    bool well = abandoned || win32_exited_well(child, cause);
    CloseHandle(child);
    return well;
}
