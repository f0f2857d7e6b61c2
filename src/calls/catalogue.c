#include "calls/catalogue.h"

#include "calls/call.h"

#include <string.h>

// clang-format off
#define FAMILIES(X) X(draw) X(state) X(bind) X(descriptor) X(pass) X(compute) X(sync) X(submit) X(transfer) X(compile)
// clang-format on

#define DECLARE(name) extern const CallFamily calls_##name;
FAMILIES(DECLARE)

static CallEntry entry_of(const Call *call) {
    return (CallEntry){call, call->label, call->makes, call->baseline,
                       call->features | program_features(&call->program)};
}

bool catalogue_entry(size_t number, CallEntry *entry) {
#define ADDRESS(name) &calls_##name,
    static const CallFamily *const families[] = {FAMILIES(ADDRESS)};
    for (size_t i = 0; i < COUNT_OF(families); number -= families[i++]->count)
        if (number < families[i]->count) {
            *entry = entry_of(&families[i]->calls[number]);
            return true;
        }
    return false;
}

CallEntry catalogue_find(const char *label) {
    CallEntry entry;
    for (size_t i = 0; catalogue_entry(i, &entry); i++)
        if (!strcmp(label, entry.label))
            return entry;
    fatal("%s is no call", label);
}
