// Cases for tests.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/containers.h"
#include "options/case.h"
#include "options/value.h"

#include <string.h>

// A resolved case of one group, from "name=value name=value".
static inline Case case_of(const char *assignments) {
    Case spec = {.options = options_default(), .groups = memory_alloc(1, sizeof(Group)), .group_count = 1};
    spec.groups[0].options = spec.options;
    char *words = memory_copy(assignments, strlen(assignments) + 1, 1), *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(word, '=');
        *value++ = 0;
        Error error;
        if (!case_set(&spec, word, value, &error))
            fail_msg("%s", error.text);
    }
    free(words);
    case_resolve(&spec);
    case_resolve_for_machine(&spec, 4, true);
    return spec;
}
