#include "result/merge.h"

#include "base/containers.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    char *key;
    const char *value;
} OverridesByScene;

// What is gathered for one merged result.
typedef struct {
    NameSet *names;
    OverridesByScene *scenes;
    CaseResult **case_lists; // Each shard's cases.
} Whole;

static bool same_variable(const char *left, const char *right, bool ignore_folders) {
    for (bool in_digest = false; *left && *right; left++, right++) {
        if (*left != *right && !in_digest)
            return false;
        in_digest = ignore_folders && (*left == '[' || (in_digest && *left != ']'));
    }
    return *left == *right;
}

// Each job of a farm may unpack the same driver somewhere else, so its own identity counts, not its folder.
// Only where a result has none must the folders agree.
static bool same_driver(const Result *left, const Result *right) {
    const DeviceInfo *one = left->cases ? &left->cases->device : NULL,
                     *other = right->cases ? &right->cases->device : NULL;
    bool ignore_folders = !one || !other || left->dry_run || (one->driver_id && other->driver_id);
    bool same = arrlenu(left->environment) == arrlenu(right->environment) &&
                (!one || !other || device_same(one, other));
    for (size_t i = 0; same && i < arrlenu(left->environment); i++)
        same = same_variable(left->environment[i], right->environment[i], ignore_folders);
    return same;
}

// A stored answer stays apart, but for the same side of one gate's shards.
static bool may_merge(const Result *left, const Result *right) {
    if (left->side != right->side)
        return false;
    return left->side == RESULT_ALONE ? !left->remarks && !right->remarks : left->shards && right->shards;
}

static bool same_conditions(const Result *left, const Result *right) {
    return may_merge(left, right) && label_list_equal(left->labels, right->labels) &&
           left->in_process == right->in_process && !strcmp(left->version, right->version) &&
           !strcmp(left->host.cpu, right->host.cpu) && !strcmp(left->host.os, right->host.os) &&
           left->host.cores == right->host.cores && left->measurement.version == right->measurement.version &&
           left->fps_cap == right->fps_cap &&
           left->measurement.counts_instructions == right->measurement.counts_instructions &&
           left->dry_run == right->dry_run && same_driver(left, right);
}

// Whether the result has a case of the whole's, or one of its scenes under other flags.
static bool clashes(Whole *whole, const Result *result) {
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        const CaseResult *measured = &result->cases[i];
        ptrdiff_t scene = measured->spec.scene ? shgeti(whole->scenes, measured->spec.scene) : -1;
        if (shgeti(whole->names, measured->spec.name) >= 0 ||
            (scene >= 0 && strcmp(whole->scenes[scene].value, case_result_overrides(measured)) != 0))
            return true;
    }
    return false;
}

// Finishes the shard, but for its cases. Until they are joined, the first shard's stand for the whole's.
static void absorb(Result *whole, Result *shard) {
    shard->cases = NULL;

    for (size_t i = 0; i < arrlenu(shard->shards); i++)
        arrput(whole->shards, shard->shards[i]);
    // Each shard of a gate has a verdict of its own.
    for (size_t i = 0; shard->side == RESULT_NEW_SIDE && i < arrlenu(shard->remarks); i++)
        arrput(whole->remarks, text_copy(shard->remarks[i]));
    whole->failed_gate |= shard->failed_gate;
    whole->complete &= shard->complete;
    whole->wall_s += shard->wall_s;
    whole->host.load = MAX(whole->host.load, shard->host.load);
    if (strcmp(shard->date, whole->date) < 0)
        utf8_store(whole->date, sizeof whole->date, shard->date);
    if (shard->command) {
        char *both = whole->command ? text_format("%s; %s", whole->command, shard->command)
                                    : text_copy(shard->command);
        free(whole->command);
        whole->command = both;
    }
    result_finish(shard);
}

// Releases the lists.
static CaseResult *join(CaseResult **case_lists, size_t cases_per_turn) {
    CaseResult *cases = NULL;
    for (size_t next = 0, left = arrlenu(case_lists); left; next += cases_per_turn) {
        size_t kept = 0;
        for (size_t i = 0; i < left; i++) {
            CaseResult *list = case_lists[i];
            size_t at = next;
            for (; at < arrlenu(list) && at - next < cases_per_turn; at++)
                arrput(cases, list[at]);
            if (at < arrlenu(list))
                case_lists[kept++] = list;
            else
                arrfree(list);
        }
        left = kept;
    }
    return cases;
}

// The same for all shards of one run.
static uint64_t run_key(Shard shard) {
    return (uint64_t)shard.list << 32 | shard.count << 16;
}

static uint64_t shard_key(Shard shard) {
    return run_key(shard) | shard.number;
}

// A farm may deal one list of cases more than once, so each K of an N is due as often as any other.
char *result_missing_shards(const Shard *shards) {
    enum { MOST_NAMED = 12 };
    struct {
        uint64_t key;
        uint32_t value;
        Shard shard;
    } *copies = NULL, *due = NULL;
    for (size_t i = 0; i < arrlenu(shards); i++) {
        uint64_t key = shard_key(shards[i]), run = run_key(shards[i]);
        uint32_t seen = hmget(copies, key) + 1, most = hmget(due, run);
        hmput(copies, key, seen);
        hmput(due, run, MAX(most, seen));
        hmgetp(due, run)->shard = shards[i];
    }
    Phrase missing = {""};
    size_t named = 0;
    for (size_t i = 0; i < hmlenu(due); i++) {
        Shard shard = due[i].shard;
        for (shard.number = 1; shard.number <= shard.count && named <= MOST_NAMED; shard.number++) {
            uint64_t key = shard_key(shard);
            if (hmget(copies, key) < due[i].value)
                phrase_add(&missing, ", ", named++ < MOST_NAMED ? shard_text(shard).text : "and more");
        }
    }
    hmfree(copies);
    hmfree(due);
    return named ? text_copy(missing.text) : NULL;
}

// How often the whole has this shard; SIZE_MAX if it has none of that run.
static size_t copies_of(const Result *whole, Shard shard) {
    size_t copies = 0, kin = 0;
    for (size_t i = 0; i < arrlenu(whole->shards); i++) {
        kin += run_key(whole->shards[i]) == run_key(shard);
        copies += shard_key(whole->shards[i]) == shard_key(shard);
    }
    return kin ? copies : SIZE_MAX;
}

// Gives `count` if none fits. A shard without cases names no device, so it goes where it is wanted most.
static size_t find_whole(const Result *merged, Whole *wholes, size_t count, const Result *part) {
    size_t best = count;
    for (size_t at = 0; at < count; at++) {
        if (!same_conditions(&merged[at], part) || clashes(&wholes[at], part))
            continue;
        if (part->cases || !part->shards)
            return at;
        if (best == count || copies_of(&merged[at], *part->shards) < copies_of(&merged[best], *part->shards))
            best = at;
    }
    return best;
}

static void add_part(Result **merged, Whole *wholes, Result part) {
    size_t at = find_whole(*merged, wholes, arrlenu(*merged), &part);
    for (size_t i = 0; i < arrlenu(part.cases); i++) {
        shput(wholes[at].names, part.cases[i].spec.name, true);
        if (part.cases[i].spec.scene)
            shput(wholes[at].scenes, part.cases[i].spec.scene, case_result_overrides(&part.cases[i]));
    }
    arrput(wholes[at].case_lists, part.cases);
    if (at < arrlenu(*merged))
        absorb(&(*merged)[at], &part);
    else
        arrput(*merged, part);
}

void result_merge_shards(Result **results) {
    Result *parts = *results, *merged = NULL;
    Whole *wholes = memory_alloc(arrlenu(parts), sizeof *wholes);
    for (int empty = 0; empty < 2; empty++)
        for (size_t i = 0; i < arrlenu(parts); i++)
            if ((parts[i].cases == NULL) == empty)
                add_part(&merged, wholes, parts[i]);
    for (size_t i = 0; i < arrlenu(merged); i++) {
        // --shard deals the cases in turn, so taking them in turn gives the scene's order back.
        if (arrlenu(wholes[i].case_lists) > 1)
            merged[i].cases = join(wholes[i].case_lists, merged[i].shards ? 1 : SIZE_MAX);
        free(merged[i].missing_shards);
        merged[i].missing_shards = result_missing_shards(merged[i].shards);
        arrfree(wholes[i].case_lists);
        shfree(wholes[i].names);
        shfree(wholes[i].scenes);
    }
    free(wholes);
    arrfree(parts);
    *results = merged;
}
