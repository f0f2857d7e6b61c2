#include "result/merge.h"

#include "base/containers.h"
#include "base/text.h"

#include <string.h>

// Keys are borrowed.
typedef struct {
    char *key;
    bool value;
} NameSet;

// Digests of folders are passed over: each job of a farm may unpack the same driver somewhere else.
static bool same_variable(const char *left, const char *right) {
    for (bool in_digest = false; *left && *right; left++, right++) {
        if (*left != *right && !in_digest)
            return false;
        in_digest = *left == '[' || (in_digest && *left != ']');
    }
    return *left == *right;
}

static bool same_conditions(const Result *left, const Result *right) {
    bool same = !strcmp(left->version, right->version) && !strcmp(left->host.cpu, right->host.cpu) &&
                !strcmp(left->host.os, right->host.os) && left->host.cores == right->host.cores &&
                left->fps_cap == right->fps_cap && left->dry_run == right->dry_run &&
                arrlenu(left->environment) == arrlenu(right->environment);
    for (size_t i = 0; same && i < arrlenu(left->environment); i++)
        same = same_variable(left->environment[i], right->environment[i]);
    return same && (!arrlenu(left->cases) || !arrlenu(right->cases) ||
                    device_same(&left->cases[0].device, &right->cases[0].device));
}

static bool shares_a_name(NameSet **names, const Result *result) {
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        if (shgeti(*names, result->cases[i].spec.name) >= 0)
            return true;
    return false;
}

static void absorb(Result *whole, Result *shard) {
    for (size_t i = 0; i < arrlenu(shard->cases); i++)
        arrput(whole->cases, shard->cases[i]);
    arrfree(shard->cases);
    whole->complete &= shard->complete;
    whole->wall_s += shard->wall_s;
    whole->host.load = MAX(whole->host.load, shard->host.load);
    if (strcmp(shard->date, whole->date) < 0)
        text_store(whole->date, sizeof whole->date, shard->date);
    if (whole->command && shard->command) {
        char *both = text_format("%s; %s", whole->command, shard->command);
        free(whole->command);
        whole->command = both;
    }
    result_finish(shard);
}

void result_merge_shards(Result **results) {
    Result *all = *results;
    NameSet **names = memory_alloc(arrlenu(all), sizeof *names);
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(all); i++) {
        size_t whole = 0;
        while (whole < kept &&
               (!same_conditions(&all[whole], &all[i]) || shares_a_name(&names[whole], &all[i])))
            whole++;
        for (size_t k = 0; k < arrlenu(all[i].cases); k++)
            shput(names[whole], all[i].cases[k].spec.name, true);
        if (whole < kept)
            absorb(&all[whole], &all[i]);
        else
            all[kept++] = all[i];
    }
    for (size_t i = 0; i < kept; i++)
        shfree(names[i]);
    free(names);
    arrsetlen(*results, kept);
}
