#include "base/containers.h"
#include "cli/command.h"
#include "report/output.h"
#include "report/verdicts.h"
#include "result/json.h"
#include "result/merge.h"

// With --shard, the file must be that shard, and then lacks none.
static bool check_shards(const char *path, const char *wanted, Result *side, Error *error) {
    Shard shard;
    if (wanted && !shard_read(wanted, &shard, error))
        return error_prefix(error, "--shard");
    if (wanted && (arrlen(side->shards) != 1 || side->shards->number != shard.number ||
                   side->shards->count != shard.count))
        return error_set(error, "--shard: %s is not shard %s alone", path, shard_text(shard).text);
    if (wanted || side->shards) {
        free(side->missing_shards);
        side->missing_shards = wanted ? NULL : result_missing_shards(side->shards);
    }
    return true;
}

static bool read_side(const char *path, const Settings *settings, Result *side, Error *error) {
    return result_read_file(path, side, error) &&
           (!side->dry_run || error_set(error, "%s is a dry run, and has no figures to compare", path)) &&
           check_shards(path, settings->shard, side, error);
}

static bool are_of_one_kind(const char **paths, const Result *sides, Error *error) {
    bool base_counts = sides[SIDE_BASE].measurement.counts_instructions;
    return base_counts == sides[SIDE_NEW].measurement.counts_instructions ||
           error_set(error, "%s was made with --instructions, and %s without", paths[!base_counts],
                     paths[base_counts]);
}

static ExitCode compare(const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    const char **paths = invocation->operands;
    if (arrlenu(paths) != SIDE_COUNT) {
        error_format(error,
                     "compare takes two result files, BASE.json and NEW.json, but was given %zu; "
                     "dcbench report merges shards",
                     arrlenu(paths));
        return EXIT_BAD_INPUT;
    }
    ExitCode code = output_check(settings, paths, SIDE_COUNT, error);
    if (code != EXIT_DONE)
        return code;
    Result sides[SIDE_COUNT] = {0};
    code = EXIT_BAD_INPUT;
    if (read_side(paths[SIDE_BASE], settings, &sides[SIDE_BASE], error) &&
        read_side(paths[SIDE_NEW], settings, &sides[SIDE_NEW], error) &&
        are_of_one_kind(paths, sides, error)) {
        Comparison comparison = {.sides = sides,
                                 .threshold = comparison_threshold(settings, sides),
                                 .drift = sides->measurement.counts_instructions ? 0 : settings->drift / 100,
                                 .metrics = invocation->metrics,
                                 .strict = settings->strict};
        comparison_match(&comparison);
        code = verdicts_write(&comparison, settings, error);
        comparison_finish(&comparison);
    }
    result_finish(&sides[SIDE_BASE]);
    result_finish(&sides[SIDE_NEW]);
    return code;
}

const Command command_compare = {
    .name = "compare",
    .operands = "BASE.json NEW.json",
    .summary = "Give a verdict on two stored results.",
    .run = compare,
};
