#define _GNU_SOURCE
#include "countdown.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

Kind swept_kind;
static _Atomic uint64_t *counter;
static uint64_t failing;

__attribute__((constructor)) static void start(void) {
    const char *path = getenv("SWEEP_COUNTER"), *fail = getenv("SWEEP_FAIL"), *kind = getenv("SWEEP_KIND");
    if (!path || !fail || !kind)
        abort();
    int file = open(path, O_RDWR);
    counter = mmap(NULL, sizeof *counter, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (counter == MAP_FAILED)
        abort();
    close(file);
    failing = strtoull(fail, NULL, 10);
    swept_kind = strcmp(kind, "vulkan") ? KIND_ALLOCATION : KIND_VULKAN;
}

bool countdown_ends(void) {
    return ++*counter == failing;
}

const char *file_of(void *address) {
    struct dl_find_object found;
    return _dl_find_object(address, &found) ? "unknown" : found.dlfo_link_map->l_name;
}

bool is_in_program(void *address) {
    return !*file_of(address);
}
