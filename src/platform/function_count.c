#include "platform/callgrind.h"

#include "base/containers.h"

#include <string.h>

static int by_falling_count(const void *left, const void *right) {
    const FunctionCount *one = left, *other = right;
    return one->instructions != other->instructions ? (one->instructions < other->instructions ? 1 : -1)
                                                    : strcmp(one->name, other->name);
}

void function_counts_sort(FunctionCount *functions) {
    if (functions)
        qsort(functions, arrlenu(functions), sizeof *functions, by_falling_count);
}
