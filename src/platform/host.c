#include "platform/host.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

uint32_t host_usable_among(const CoreList *cores) {
    return MIN(host_usable_cores(), cores->count);
}

void host_describe(Host *host, const CoreList *cores) {
    *host = (Host){.cores = host_usable_among(cores), .load = NAN};
    char *list = cores_text(cores);
    utf8_store(host->core_list, sizeof host->core_list, list);
    free(list);
    host_describe_system(host, cores->numbers[0]);
}

bool host_saves_power(const Host *host) {
    return !strcmp(host->governor, "powersave") || text_starts_with(host->governor, POWER_SAVER_PLAN) ||
           strstr(host->governor, ON_BATTERY);
}
