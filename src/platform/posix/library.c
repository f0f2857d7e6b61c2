#include "platform/library.h"

#include <dlfcn.h>
#include <stddef.h>

LibraryFunction *library_function(const char *library, const char *name) {
    void *loaded = dlopen(library, RTLD_NOW);
    return loaded ? (LibraryFunction *)dlsym(loaded, name) : NULL;
}

const char *library_failure(void) {
    return dlerror();
}
