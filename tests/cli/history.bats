#!/usr/bin/env bats
# Labels, and dcbench history.
load common

setup_file() {
    dcbench ci "${QUICK[@]}" --draws=10 --label=commit=none --label 'branch = main' --label=commit=a=b \
        --output="$BATS_FILE_TMPDIR/one.json" >/dev/null
}

# Usage: make_results COUNT FILTER. The filter gets each result's number as $n. Names do not sort by it.
make_results() {
    local n
    for ((n = 0; n < $1; n++)); do
        jq --argjson n $n ".labels.commit = \"c\\(\$n)\" | .date = (1800000000 + 3600 * \$n | todate)
            | def cost(\$case; \$factor): .cases[\$case].metrics.cpu_ms.value *= \$factor;
            .cases[].metrics = {cpu_ms: {value: (2 + 0.01 * (\$n * 7 % 5))}} | $2" "$BATS_FILE_TMPDIR/one.json" >"r$n.json"
    done
}

@test "labels are stored, shown, and keep shards of two commits apart" {
    run -0 jq -c .labels "$BATS_FILE_TMPDIR/one.json"
    [ "$output" = '{"commit":"a=b","branch":"main"}' ]
    run -0 dcbench report "$BATS_FILE_TMPDIR/one.json"
    [[ $output == *"commit=a=b, branch=main"* ]]
    run -2 dcbench --label=commit
    run -2 dcbench --label==x
    dcbench ci "${QUICK[@]}" --draws=10 --shard=1/2 --label=commit=1 --output=1.json >/dev/null
    dcbench ci "${QUICK[@]}" --draws=10 --shard=2/2 --label=commit=2 --output=2.json >/dev/null
    run -0 --separate-stderr dcbench report 1.json 2.json --format=json
    json_holds '.results | length == 2'
}

@test "history finds a step, a gain and a creep, and puts the worst first" {
    # shellcheck disable=SC2016
    make_results 30 'cost(1; if $n >= 17 then 1.12 else 1 end) | cost(0; if $n >= 5 then 0.8 else 1 end) | cost(2; 1 + $n * 0.003)'
    run -0 --separate-stderr dcbench history r*.json --format=json --output=h.html --output=h.csv --output=h.md --output=h.txt
    json_holds '[.steps[] | [.case, .metric, (.ratio * 100 | round), .labels.commit, .surely_before.commit]]
        == [["ci/material", "cpu_ms", 112, "c17", "c16"], ["ci/same", "cpu_ms", 80, "c5", "c4"]]'
    json_holds '[.creeps[] | [.case, (.ratio * 100 | round)]] == [["ci/shader", 109]] and .machine_changes == []'
    grep -q 'ci/material .* 1.12x .* c17 ' h.txt
    [ "$(grep -o 'ms, ci/[a-z]*' h.html | xargs)" = "ms, ci/material ms, ci/shader ms, ci/same" ]
    run -2 dcbench history r*.json --metrics=gpu_ms
    run -2 dcbench history
}

@test "a change of machine or of options is marked, and is never a step" {
    # shellcheck disable=SC2016
    make_results 30 'if $n >= 20 then .cases[0].options.threads = 2 | cost(0; 0.6) else . end
        | if $n >= 8 and $n % 2 == 0 then .host.cpu = "<other>" | .cases[].metrics.cpu_ms.value *= 1.5 else . end'
    run -0 --separate-stderr dcbench history r*.json --format=json --output=h.html
    json_holds '.steps == [] and .creeps == [] and (.machine_changes[0] | .labels.commit == "c8" and (.differences | any(test("<other>"))))'
    json_holds '.machine_changes[1] | .labels.commit == "c20" and (.differences | any(test("threads: 1 -> 2")))'
    run -1 grep -q '<other>' h.html
}

@test "the label order outranks the dates, and a new driver is a step" {
    # shellcheck disable=SC2016
    make_results 12 '.labels.order = 100 - $n | if $n < 4 then .cases[].device.driver = "newer" | cost(0; 1.3) else . end'
    run -0 --separate-stderr dcbench history r*.json --format=json
    json_holds '.ordered_by == "order" and [.steps[] | [.labels.commit, (.ratio * 10 | round)]] == [["c3", 13]]'
}

@test "counts step at once, a run that is given twice counts once, and a lost case is named" {
    # shellcheck disable=SC2016
    make_results 8 '.measurement.instructions = true | .host.os = "Linux \($n)" | .cases[].metrics = {instructions: {value: 1000}}
        | .cases[0].metrics.instructions.value *= [1, 1, 1.1, 1.3, 1.3, 1.3, 1.3, 2][$n]
        | if $n >= 6 then .cases[1] += {status: "failed", reason: "crashed"} else . end'
    run -0 --separate-stderr dcbench history r*.json --format=json
    json_holds '[.steps[].labels.commit] == ["c2", "c3", "c7"] and .lost_cases == [{case: "ci/material", labels: {commit: "c6", branch: "main"}, reason: "crashed"}]'
    # shellcheck disable=SC2016
    make_results 20 'cost(0; if $n == 19 then 1.5 else 1 end) | if $n >= 5 and $n < 12 then .measurement.frames = 99 | cost(1; 1.2) else . end'
    run -0 --separate-stderr dcbench history r*.json r19.json --format=json
    json_holds '.steps == [] and (.machine_changes[0].differences | any(test("frames")))'
}
