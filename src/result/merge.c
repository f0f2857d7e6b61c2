#include "result/merge.h"

#include "base/containers.h"
#include "base/text.h"

#include <string.h>

// What is gathered for one merged result.
typedef struct {
    NameSet *names;
    CaseResult **hands; // Each shard's cases.
} Whole;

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

// Finishes the shard, but for its cases. Until they are joined, any shard's stand for the whole's.
static void absorb(Result *whole, Result *shard) {
    if (!whole->cases)
        whole->cases = shard->cases;
    shard->cases = NULL;

    whole->complete &= shard->complete;
    whole->wall_s += shard->wall_s;
    whole->host.load = MAX(whole->host.load, shard->host.load);
    if (strcmp(shard->date, whole->date) < 0)
        text_store(whole->date, sizeof whole->date, shard->date);
    if (shard->command) {
        char *both = whole->command ? text_format("%s; %s", whole->command, shard->command)
                                    : text_copy(shard->command);
        free(whole->command);
        whole->command = both;
    }
    result_finish(shard);
}

// Releases the hands.
static CaseResult *join(CaseResult **hands, size_t cases_per_turn) {
    CaseResult *cases = NULL;
    for (size_t next = 0, left = arrlenu(hands); left; next += cases_per_turn) {
        size_t kept = 0;
        for (size_t i = 0; i < left; i++) {
            CaseResult *hand = hands[i];
            size_t at = next;
            for (; at < arrlenu(hand) && at - next < cases_per_turn; at++)
                arrput(cases, hand[at]);
            if (at < arrlenu(hand))
                hands[kept++] = hand;
            else
                arrfree(hand);
        }
        left = kept;
    }
    return cases;
}

void result_merge_shards(Result **results) {
    Result *all = *results;
    Whole *wholes = memory_alloc(arrlenu(all), sizeof *wholes);
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(all); i++) {
        size_t at = 0;
        while (at < kept &&
               (!same_conditions(&all[at], &all[i]) || shares_a_name(&wholes[at].names, &all[i])))
            at++;
        for (size_t k = 0; k < arrlenu(all[i].cases); k++)
            shput(wholes[at].names, all[i].cases[k].spec.name, true);
        arrput(wholes[at].hands, all[i].cases);
        if (at < kept)
            absorb(&all[at], &all[i]);
        else
            all[kept++] = all[i];
    }
    for (size_t i = 0; i < kept; i++) {
        // --shard deals the cases in turn, so taking them in turn gives the scene's order back.
        bool dealt = all[i].command && strstr(all[i].command, "--shard");
        if (arrlenu(wholes[i].hands) > 1)
            all[i].cases = join(wholes[i].hands, dealt ? 1 : SIZE_MAX);
        arrfree(wholes[i].hands);
        shfree(wholes[i].names);
    }
    free(wholes);
    arrsetlen(*results, kept);
}
