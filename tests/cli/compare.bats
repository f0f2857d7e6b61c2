#!/usr/bin/env bats
load common

# A real result, whose times are then set to 1 ms with an interval of 2% each way.
setup_file() {
    dcbench "${QUICK[@]}" --draws=10 --vertices=4 --pattern=same,material --format=json |
        jq '.cases[].metrics[] = {value: 1, low: 0.98, high: 1.02, rounds: [0.98, 1, 1, 1, 1.02]}' >"$BATS_FILE_TMPDIR/base.json"
}

# compares EXIT JQ_EDIT [FLAG...]: the base against an edited copy; SWAP=1 edits the base instead.
compares() {
    local files=("$BATS_FILE_TMPDIR/base.json" edited.json)
    jq "def scale(f): (.value, .low, .high, .rounds[]) *= f; $2" "${files[0]}" >edited.json
    run "-$1" --separate-stderr dcbench compare "${files[${SWAP:-0}]}" "${files[1 - ${SWAP:-0}]}" --format=json "${@:3}"
}

@test "a result is the same as itself, whatever the order of its cases" {
    compares 0 '.cases |= reverse' --strict
    json_holds '.verdict == "same" and .differences == [] and (.cases | length == 2)'
}

@test "half as slow again is a regression of that case and metric alone" {
    compares 1 '.cases[1].metrics.cpu_ms |= scale(1.5)'
    json_holds '.verdict == "regression" and [.cases[].verdict] == ["same", "regression"]'
    json_holds '.cases[1].metrics | .gpu_ms.verdict == "same" and .cpu_ms.ratio == 1.5 and .cpu_ms.low == 1.44118'
    SWAP=1 compares 0 '.cases[1].metrics.cpu_ms |= scale(1.5)'
    json_holds '.verdict == "improvement"'
}

@test "the margin is the threshold plus the drift" {
    local edit='.cases[0].metrics.gpu_ms |= scale(1.15)'
    compares 0 "$edit"
    json_holds '.verdict == "inconclusive" and any(.notes[]; contains("--rounds"))'
    compares 1 "$edit" --strict
    compares 1 "$edit" --drift=5
    compares 0 "$edit" --threshold=10 --strict
}

@test "one stalled round in the baseline does not hide a regression, but wide noise is no verdict" {
    SWAP=1 compares 1 '.cases[0].metrics.cpu_ms = {value: 0.6, low: 0.59, high: 2, rounds: [0.6, 2, 0.59, 0.6, 0.61]}'
    SWAP=1 compares 0 '.cases[0].metrics.cpu_ms = {value: 0.6, low: 0.59, high: 2, rounds: [0.6, 2, 0.59, 0.6, 1]}'
    json_holds '.verdict == "inconclusive"'
}

@test "two stalled rounds do not hide a regression, unless the new side may have met the same" {
    SWAP=1 compares 1 '.cases[0].metrics.cpu_ms = {value: 0.6, low: 0.59, high: 2, rounds: [0.6, 2, 0.59, 0.6, 1.9]}'
    SWAP=1 compares 0 '.cases[0].metrics.cpu_ms = {value: 0.6, low: 0.59, high: 1.4, rounds: [0.6, 1.4, 0.59, 0.6, 1.3]}'
}

@test "fewer than five rounds on either side widen the margin of a change, and that is said" {
    local rounds passes fails said
    while read -r rounds passes fails said; do
        local few=".cases[].metrics[].rounds |= .[:$rounds - 1] + .[4:] | .cases[0].metrics.cpu_ms |= scale"
        compares 0 "$few($passes)"
        json_holds ".verdict == \"inconclusive\" and any(.notes[]; test(\"$rounds rounds.*$said\"))"
        SWAP=1 compares 0 "$few(1 / $passes)"
        json_holds '.verdict == "inconclusive"'
        compares 1 "$few($fails)"
    done <<'END'
2 1.8 1.9 only 50%.*needs 75%
3 1.28 1.5 only 75%.*needs 25%
4 1.22 1.28 only 87.5%.*needs 20%
END
    compares 1 '.cases[0].metrics.cpu_ms |= scale(1.22)'
    json_holds 'all(.notes[]; contains("Warning") | not)'
}

# shellcheck disable=SC2154
@test "a value outside its interval is a bad file" {
    for factor in 1.5 0.5; do
        compares 2 ".cases[0].metrics.cpu_ms.value *= $factor"
        [[ $stderr == *"edited.json"*"cpu_ms: value, $factor, lies outside"* ]]
    done
}

@test "every row of the CSV has a verdict, and a sentence has its own column" {
    compares 3 '.cases[0] += {status: "failed", reason: "crashed"} | .cases += [.cases[1] + {name: "extra"}]' --format=csv
    [ "${lines[0]}" = case,verdict,metric,base,new,ratio,low,high,reason ]
    [[ ${lines[1]} == *'",regression,,,,,,,failed on the new side: crashed' ]]
    [[ ${lines[2]} == *'",same,record_ms,1.00,1.00,1.000,0.961,1.041,' ]]
    [ "${lines[-1]}" = "extra,not compared,,,,,,,missing on the base side" ]
    compares 0 . --format=csv
    [[ ${lines[0]} == *,reason ]]
}

@test "pages start with the verdict, and the terminal ends with it" {
    compares 1 '.cases[0].metrics.cpu_ms |= scale(2)' --format=table --output=gate.md --output=gate.html
    [ "${lines[-1]}" = "Verdict: regression. Cases: 1 regression, 1 same." ]
    [ "$(head -n 1 gate.md)" = "### ${lines[-1]}" ]
    [ "$(grep -m 1 -A 1 '^<section' gate.html | tail -n 1)" = "<p class=\"bad\">${lines[-1]}</p>" ]
}

@test "results with no case in common say so first" {
    compares 1 '.cases[] |= (.name += "2" | .device.driver = "Next 2")'
    json_holds '.differences | .[0] == "cases: the two have none in common" and (.[1] | endswith("-> Next 2"))'
}

# shellcheck disable=SC2154
@test "report shows a stored verdict with both sides, and compare says what it is" {
    compares 1 '.cases[1].metrics.cpu_ms |= scale(2)' --output=gate.json
    run -0 --separate-stderr dcbench report gate.json --format=markdown
    [[ $output == *"A: The base side."*"B: The new side. Verdict: regression."*"cpu_ms: regression, ratio 2.000"*2.00x* ]]
    [[ $stderr == *"gate.json: report leaves out"* ]]
    run -2 dcbench compare gate.json edited.json
    [[ $output == *"gate.json: it is the verdict of ab or compare"* ]]
    compares 1 '.cases[].name += "2"' --output=gate.json
    run -0 --separate-stderr dcbench report gate.json --format=json
    json_holds '.results | length == 2'
}

@test "counts are exact" {
    compares 1 '.cases[0].counts.draw_calls += 1'
    json_holds '.cases[0].counts.draw_calls == {verdict: "regression", base: 10, new: 11}'
    compares 1 '.cases[0].counts.triangles -= 1'
    compares 0 '.cases[1].counts.material_binds -= 1'
    json_holds '.verdict == "improvement"'
}

@test "lost, skipped, failed and unfinished cases never pass" {
    compares 1 'del(.cases[0])'
    json_holds '.verdict == "regression" and .cases[0].outcome == "lost"'
    compares 1 '.cases[0] += {status: "skipped", reason: "no such feature"}'
    compares 3 '.cases[0] += {status: "failed", reason: "crashed"} | .cases[1].metrics.cpu_ms |= scale(2)'
    compares 3 '.complete = false'
    SWAP=1 compares 3 '.complete = false'
    SWAP=1 compares 77 '.cases = []'
}

@test "an added or a mended case passes" {
    SWAP=1 compares 0 'del(.cases[0])'
    json_holds '.verdict == "same" and .cases[1].outcome == "added"'
    SWAP=1 compares 0 '.cases[0] += {status: "failed", reason: "crashed"}'
}

@test "unlike workloads under one name are not compared" {
    compares 1 '.cases[0].options.draws = 5'
    json_holds '.verdict == "regression" and .cases[0].verdict == "regression"'
    json_holds '.cases[0] | .outcome == "unlike" and .metrics == null and (.reason | contains("draws: 10 -> 5"))'
}

@test "what differs is said before the verdict" {
    compares 0 '.cases[].device += {name: "Other", driver: "Next 2", layers: ["VK_LAYER_x"]}' --format=table
    [[ $output == *"-> Other"*"-> Next 2"*"-> VK_LAYER_x"*"Verdict: same"* ]]
}

@test "cases of several devices are matched by device" {
    jq '.cases += (.cases | map(.device += {name: "Other", index: 1} | .metrics[] |= ((.value, .low, .high) *= 9)))' \
        "$BATS_FILE_TMPDIR/base.json" >two.json
    jq '.cases[].device.index |= 1 - . | .cases |= reverse' two.json >swapped.json
    run -0 dcbench compare two.json swapped.json --strict
    run -1 dcbench compare two.json "$BATS_FILE_TMPDIR/base.json"
}

@test "bad operands are exit 2, and an input is never overwritten" {
    cp "$BATS_FILE_TMPDIR/base.json" .
    dcbench --dry-run --draws=1 --format=json >dry.json
    run -2 dcbench compare base.json
    run -2 dcbench compare base.json missing.json
    run -2 dcbench compare base.json dry.json
    run -2 dcbench compare base.json base.json --output=./base.json
}

@test "part of a run never passes, in any format, unless that shard is asked for" {
    jq '.shards = ["1/2"]' "$BATS_FILE_TMPDIR/base.json" >part.json
    run -3 dcbench compare part.json part.json --output=gate.{json,xml,md,csv}
    [[ $output == *"lacks shards 2/2"* && $(jq -r .verdict gate.json) == inconclusive ]]
    grep -q '<failure message="The base side lacks shards' gate.xml
    grep -q 'lacks shards' gate.md
    grep -q incomplete gate.csv
    run -3 dcbench compare "$BATS_FILE_TMPDIR/base.json" part.json
    run -0 dcbench compare part.json part.json --shard=1/2 --strict
    run -2 dcbench compare part.json part.json --shard=2/2
}

@test "an option or a value from a later version is kept, and is a difference" {
    compares 0 '.cases[0].options.method = "x"'
    json_holds 'any(.differences[]; test("method.*direct.*x"))'
    [ "$(dcbench report edited.json --format=json | jq -r '.cases[0].options.method')" = x ]
    jq '.cases[0].options.later = [7]' "$BATS_FILE_TMPDIR/base.json" >later.json
    [ "$(dcbench report later.json --format=json | jq -c '.cases[0].options.later')" = '[7]' ]
    run --separate-stderr dcbench compare "$BATS_FILE_TMPDIR/base.json" later.json --format=json
    json_holds '.verdict != "same" and (tostring | test("later"))'
    run -0 dcbench compare later.json later.json --strict
}
