#include "result/unknown_option.h"

#include "base/containers.h"
#include "options/value.h"

#include <string.h>

const char *unknown_options_find(const UnknownOption *options, int group, const char *name) {
    for (size_t i = 0; i < arrlenu(options); i++)
        if (options[i].group == group && word_equal(options[i].name, name))
            return options[i].value;
    return NULL;
}

bool unknown_option_may_be_workload(const UnknownOption *option) {
    const Option *known = option_find(option_table, option_count, option->name);
    return !known || known->role == ROLE_WORKLOAD;
}

static bool has_all_of(const UnknownOption *options, const UnknownOption *wanted, bool workload_only) {
    for (size_t i = 0; i < arrlenu(wanted); i++) {
        const char *value = unknown_options_find(options, wanted[i].group, wanted[i].name);
        if ((!workload_only || unknown_option_may_be_workload(&wanted[i])) &&
            (!value || strcmp(value, wanted[i].value) != 0))
            return false;
    }
    return true;
}

bool unknown_options_same(const UnknownOption *left, const UnknownOption *right, bool workload_only) {
    return has_all_of(left, right, workload_only) && has_all_of(right, left, workload_only);
}

void unknown_options_free(UnknownOption *options) {
    for (size_t i = 0; i < arrlenu(options); i++) {
        free(options[i].name);
        free(options[i].value);
    }
    arrfree(options);
}
