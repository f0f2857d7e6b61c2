#include "gpu/adapter_choice.h"

#include "base/containers.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// From the weakest to the strongest.
typedef enum { MATCH_NONE, MATCH_PART_OF_NAME, MATCH_EXACT } Match;

// With or without its hyphens, and the "GPU-" that nvidia-smi puts first.
static bool is_uuid(const char *uuid, const char *wanted) {
    wanted += strncasecmp(wanted, "GPU-", 4) ? 0 : 4;
    for (; *uuid; uuid++, wanted++) {
        uuid += *uuid == '-';
        wanted += *wanted == '-';
        if (*uuid != tolower((unsigned char)*wanted))
            return false;
    }
    return !*wanted;
}

// lspci leaves the domain out, and nvidia-smi gives it eight digits.
static bool is_pci_address(const char *address, const char *wanted) {
    const char *colon = strchr(wanted, ':');
    if (!*address || !colon)
        return false;
    if (!strchr(colon + 1, ':'))
        return !strcasecmp(strchr(address, ':') + 1, wanted);
    char *end;
    return strtoul(wanted, &end, 16) == strtoul(address, NULL, 16) && !strcasecmp(end, strchr(address, ':'));
}

static Match match_of(const DeviceInfo *info, const char *wanted) {
    char *end;
    unsigned long index = strtoul(wanted, &end, 10);
    // A model number such as 4090 is a part of a name.
    if (isdigit((unsigned char)*wanted) && !*end && index < MOST_ADAPTERS && end - wanted <= 2)
        return index == info->index ? MATCH_EXACT : MATCH_NONE;
    if (!strcasecmp(info->name, wanted) || (*info->uuid && is_uuid(info->uuid, wanted)) ||
        is_pci_address(info->pci, wanted))
        return MATCH_EXACT;
    for (const char *at = info->name; *at; at++)
        if (!strncasecmp(at, wanted, strlen(wanted)))
            return MATCH_PART_OF_NAME;
    return MATCH_NONE;
}

static const Adapter *best_usable(const Adapter *adapters) {
    static const int merit[] = {[DEVICE_SOFTWARE] = 0, [DEVICE_STUB] = 1,       [DEVICE_OTHER] = 2,
                                [DEVICE_VIRTUAL] = 3,  [DEVICE_INTEGRATED] = 4, [DEVICE_DISCRETE] = 5};
    const Adapter *best = NULL;
    for (const Adapter *adapter = adapters; adapter < adapters + arrlenu(adapters); adapter++)
        if (!*adapter->info.unusable && (!best || merit[adapter->info.type] > merit[best->info.type]))
            best = adapter;
    return best;
}

const Adapter *adapters_pick(const Adapter *adapters, const char *wanted, Error *error) {
    if (!wanted)
        return best_usable(adapters);
    Match strongest = MATCH_NONE;
    for (size_t i = 0; i < arrlenu(adapters); i++)
        strongest = MAX(strongest, match_of(&adapters[i].info, wanted));
    const Adapter *found = NULL;
    size_t count = 0;
    Error choices = {""};
    for (const Adapter *adapter = adapters; adapter < adapters + arrlenu(adapters); adapter++) {
        const DeviceInfo *info = &adapter->info;
        if (match_of(info, wanted) != strongest)
            continue;
        error_format(&choices, "%s\n  %u: %s%s%s%s%s", choices.text, info->index, info->name,
                     *info->pci ? ", " : "", info->pci, *info->uuid ? ", " : "", info->uuid);
        found = adapter;
        count++;
    }
    if (strongest != MATCH_NONE && count == 1)
        return found;
    error_format(error, "--device=%s matches %s; give the index, PCI address or UUID of one of these:%s",
                 wanted, strongest == MATCH_NONE ? "no device" : "several devices", choices.text);
    return NULL;
}
