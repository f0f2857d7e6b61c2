// Starts children, and says how they ended.
#include "platform/windows/win32.h"

#include "base/containers.h"
#include "base/stream.h"

#include <string.h>
#include <strings.h>

// Nobody else holds its handle, so it closes when we end, however that happens.
static HANDLE job_of_children(void) {
    static HANDLE job;
    if (job)
        return job;
    job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    if (!job || !SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        fatal("cannot make a job object: %s", win32_error_text(GetLastError()));
    return job;
}

// The child's C library splits this again. Backslashes are special only before a quote.
static char *command_line(const char *const *arguments) {
    Stream line;
    for (stream_open(&line); *arguments; arguments++) {
        stream_put(&line, line.size ? " \"" : "\"");
        for (const char *at = *arguments; *at; at++) {
            char after = at[strspn(at, "\\")];
            if (after == '"' || !after)
                stream_put_char(&line, '\\');
            stream_put_char(&line, *at);
        }
        stream_put_char(&line, '"');
    }
    return stream_close(&line);
}

static bool is_overridden(const char *assignment, const char *const *later, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!strncasecmp(assignment, later[i], strcspn(later[i], "=") + 1))
            return true;
    return false;
}

// Each assignment ends with a NUL, and so does the whole. Windows would not take a narrow block for UTF-8.
static wchar_t *environment_block(const char *const *added) {
    Stream block;
    stream_open(&block);
    size_t count = arrlenu(added);
    for (char *const *own = system_environment(); *own; own++)
        if (!is_overridden(*own, added, count))
            stream_write(&block, *own, strlen(*own) + 1);
    for (size_t i = 0; i < count; i++)
        if (!is_overridden(added[i], added + i + 1, count - i - 1))
            stream_write(&block, added[i], strlen(added[i]) + 1);
    wchar_t *wide = memory_alloc(block.size + 2, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, block.text, (int)block.size, wide, (int)block.size);
    free(stream_close(&block));
    return wide;
}

// NULL if there is no such stream.
static HANDLE inheritable_copy(HANDLE handle) {
    HANDLE copy = NULL, self = GetCurrentProcess();
    if (handle != INVALID_HANDLE_VALUE)
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

HANDLE win32_spawn(Win32Child child, Error *error) {
    // The child is in the job from its first moment, so that it is never left behind.
    HANDLE job = job_of_children(), errors = GetStdHandle(STD_ERROR_HANDLE);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdOutput = inheritable_copy(child.output ? child.output : errors),
                             .hStdError = inheritable_copy(errors)},
                            memory_alloc(size, 1)};
    char *line = command_line(child.arguments);
    wchar_t *environment = environment_block(child.environment);
    PROCESS_INFORMATION started = {0};
    if (InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, sizeof job,
                                  NULL, NULL) &&
        CreateProcessA(child.program, line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP,
                       environment, NULL, &start.StartupInfo, &started))
        CloseHandle(started.hThread);
    else
        error_format(error, "%s", win32_error_text(GetLastError()));
    CloseHandle(start.StartupInfo.hStdOutput);
    CloseHandle(start.StartupInfo.hStdError);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    free(environment);
    free(line);
    return started.hProcess;
}

bool win32_exited_well(HANDLE child, Error *cause) {
    static const struct {
        DWORD code;
        const char *name;
    } exceptions[] = {
        {STATUS_ACCESS_VIOLATION, "access violation"},
        {STATUS_IN_PAGE_ERROR, "a page could not be read"},
        {STATUS_STACK_OVERFLOW, "stack overflow"},
        {STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"},
        {STATUS_PRIVILEGED_INSTRUCTION, "privileged instruction"},
        {STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"},
        {STATUS_BREAKPOINT, "breakpoint"},
        {STATUS_NO_MEMORY, "out of memory"},
        {STATUS_STACK_BUFFER_OVERRUN, "abort, or a failed security check"},
        {STATUS_DLL_NOT_FOUND, "a DLL is missing"},
        {STATUS_CONTROL_C_EXIT, "Ctrl-Break"},
        {0xc0000374, "heap corruption"},
        {0xe06d7363, "a C++ exception that nothing caught"},
    };
    DWORD code = 0;
    GetExitCodeProcess(child, &code);
    const char *name = code >> 31 ? "unknown exception" : NULL;
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        name = exceptions[i].code == code ? exceptions[i].name : name;
    return !code || (name ? error_set(cause, "crashed: %s (exception 0x%08lX)", name, code)
                          : error_set(cause, "exited with code %lu", code));
}
