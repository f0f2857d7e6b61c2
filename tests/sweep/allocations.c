// Stands in for glibc's allocator. It counts what dcbench asks for, itself or through the C library. What
// the loader and the driver ask for is theirs to survive.
#include "countdown.h"

#include <errno.h>
#include <execinfo.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*)

static bool is_c_library(const char *file) {
    return strstr(file, "/libc.so");
}

static bool is_for_program(void *caller) {
    static _Thread_local bool unwinding;
    if (!is_c_library(file_of(caller)) || unwinding)
        return is_in_program(caller);
    void *frames[16];
    unwinding = true;
    int count = backtrace(frames, sizeof frames / sizeof *frames), at = 0;
    unwinding = false;
    while (at < count && frames[at] != caller)
        at++;
    while (at < count && is_c_library(file_of(frames[at])))
        at++;
    return at < count && is_in_program(frames[at]);
}

static bool fails(void *caller) {
    if (swept_kind != KIND_ALLOCATION || !is_for_program(caller) || !countdown_ends())
        return false;
    errno = ENOMEM;
    return true;
}

#define UNLESS_FAILING(call) (fails(__builtin_return_address(0)) ? NULL : (call))

EXPORTED void *malloc(size_t size) {
    return UNLESS_FAILING(__libc_malloc(size));
}

EXPORTED void *calloc(size_t nmemb, size_t size) {
    return UNLESS_FAILING(__libc_calloc(nmemb, size));
}

EXPORTED void *realloc(void *ptr, size_t size) {
    return UNLESS_FAILING(__libc_realloc(ptr, size));
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size) {
    return UNLESS_FAILING(__libc_memalign(alignment, size));
}
