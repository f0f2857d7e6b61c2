#include "import/call_names.h"

#include "base/containers.h"
#include "base/text.h"

void call_names_know(CallNames *names, const char *stem, uint32_t row) {
    shput(names->rows, stem, row);
}

// Waits, presents, queries and names for debuggers are no part of CPU submit.
static bool is_counted(const char *name) {
    static const char *const left_out[] = {"vkGet",          "vkEnumerate",     "vkAcquire",
                                           "vkQueuePresent", "vkFrameBoundary", "vkResetFences"};
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        if (text_starts_with(name, left_out[i]) && strcmp(name, "vkGetDescriptorEXT") != 0)
            return false;
    return !strstr(name, "Debug") && (!strstr(name, "Wait") || text_starts_with(name, "vkCmd"));
}

Function call_names_find(CallNames *names, const char *name) {
    if (!names->functions)
        sh_new_arena(names->functions);
    ptrdiff_t known = shgeti(names->functions, name);
    if (known >= 0)
        return names->functions[known].value;
    CallName stem = call_name_stem(name);
    Function function = {NO_FUNCTION, shget(names->rows, stem.text), text_starts_with(name, "vkCmd")};
    if (!call_name_is_valid(name) || shlenu(names->functions) == LIMIT_OTHER_CALLS)
        return function;
    if (is_counted(name)) {
        function.number = (uint32_t)arrlenu(names->names);
        utf8_store(arraddnptr(names->names, 1)->text, sizeof(CallName), name);
    }
    shput(names->functions, name, function);
    return function;
}

void call_names_finish(CallNames *names) {
    shfree(names->rows);
    shfree(names->functions);
    arrfree(names->names);
}
