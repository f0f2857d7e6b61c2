#include "analysis/function_growth.h"

#include "base/containers.h"

// Of the whole gain.
static const double SMALLEST_SHARE = 0.05;

static double count_of(Blob functions, const char *name) {
    const FunctionCount *list = functions.bytes;
    for (size_t i = 0; i < functions.size / sizeof *list; i++)
        if (!strcmp(list[i].name, name))
            return list[i].instructions;
    return 0;
}

FunctionCount *function_growth(const CaseResult *base, const CaseResult *new) {
    double whole = new->metrics[METRIC_INSTRUCTIONS].value - base->metrics[METRIC_INSTRUCTIONS].value;
    Blob before = base->blobs[BLOB_FUNCTIONS], after = new->blobs[BLOB_FUNCTIONS];
    FunctionCount *grown = NULL;
    for (size_t i = 0; before.size && whole > 0 && i < after.size / sizeof *grown; i++) {
        FunctionCount function = ((const FunctionCount *)after.bytes)[i];
        function.instructions -= count_of(before, function.name);
        if (function.instructions >= SMALLEST_SHARE * whole)
            arrput(grown, function);
    }
    function_counts_sort(grown);
    return grown;
}
