// Libraries that are loaded only when they are needed, so that dcbench starts without them.
#pragma once

typedef void LibraryFunction(void);

// NULL if the library or the function is missing. The library stays loaded.
LibraryFunction *library_function(const char *library, const char *name);
// Why it has just given NULL.
const char *library_failure(void);
