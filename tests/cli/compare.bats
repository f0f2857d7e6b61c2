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
