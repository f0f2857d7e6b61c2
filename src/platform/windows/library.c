#include "platform/library.h"

#include "platform/windows/win32.h"

static Error failure;

LibraryFunction *library_function(const char *library, const char *name) {
    HMODULE loaded = LoadLibraryA(library);
    FARPROC function = loaded ? GetProcAddress(loaded, name) : NULL;
    if (!function)
        error_format(&failure, "%s: %s", library, win32_error_text(GetLastError()));
    return (LibraryFunction *)function;
}

const char *library_failure(void) {
    return failure.text;
}
