#!/usr/bin/env bats
# The scene `calls`. An old driver skips some of it; .ci/drivers runs it on one that has every extension.
# shellcheck disable=SC2030,SC2031
load layer

BRIEF=(--rounds=1 --frames=1 --warmup=0 --format=json)

@test "every call is valid Vulkan and has a time, or is skipped for what the device lacks" {
    VK_INSTANCE_LAYERS='' run -0 --separate-stderr dcbench calls "${BRIEF[@]}" "$VALIDATE"
    json_holds '(.cases | length >= 140) and all(.cases[]; .metrics.call_ns.value > 0 or (.reason | test("lack")))'
    json_holds '[.cases[].label | split("/")[0]] | unique ==
        ["bind", "compile", "compute", "descriptor", "draw", "pass", "state", "submit", "sync", "transfer"]'
    [ -z "${DCBENCH_HAS_ALL:-}" ] || json_holds 'all(.cases[]; .status == "ok")'
}

# Prints an object with how often one case, with so many batches of warm-up, calls each function.
counts_of_shard() {
    rm -f layer.log
    DCBENCH_LAYER_COUNT_CALLS=1 dcbench calls "${BRIEF[@]}" --verify=off --shard="$1" --warmup="$2" >result.json || return
    jq -s 'map(select(.event == "calls") | {(.name | sub("(KHR|EXT)$"; "")): .count}) | add' layer.log
}

@test "a further batch of a case adds the calls that it names, and no other repeated command" {
    local total step shard checked=0
    total=$(dcbench calls --dry-run --format=json | jq '.cases | length')
    step=$([ -n "${DCBENCH_HAS_ALL:-}" ] && echo 1 || echo 13)
    for ((shard = 1; shard <= total; shard += step)); do
        counts_of_shard "$shard/$total" 0 >before.json || continue
        counts_of_shard "$shard/$total" 1 >after.json
        jq -r '.cases[0].name' result.json
        jq -es '(.[0].cases[0].call | split(", ") | map(sub("(KHR|EXT)$"; ""))) as $named | .[1] as $before
            | (.[2] | with_entries(.value -= ($before[.key] // 0))) as $added
            | all($named[]; $added[.] > 0)
            and all($added | to_entries[]; (.key | IN($named[])) or .value <= 1 or (.key | startswith("vkCmd") | not))' \
            result.json before.json after.json
        checked=$((checked + 1))
    done
    ((checked >= 12))
}

@test "a delay in one call moves only the cases that make it" {
    DCBENCH_LAYER_DELAY_CALL=vkCmdSetScissor run -0 --separate-stderr dcbench calls/state/{scissor,viewport} \
        calls/descriptor/write-1-sampler "${BRIEF[@]}" --frames=12
    json_holds '[.cases[] | select(.metrics.call_ns.value > 15000) | .name] == ["calls/state/scissor"]'
    json_holds '.cases[] | select(.label == "state/scissor") | .above_baseline_ns > 15000 and .ratio.metric == "call_ns"'
}

@test "what a driver defers to the submission counts, and its waiting there does not" {
    DCBENCH_LAYER_DEFERRED_US=30 run -0 --separate-stderr dcbench calls/draw/indexed "${BRIEF[@]}" --frames=12
    json_holds '.cases[0].metrics.call_ns.value > 25000'
    # Each pass is far more work for this device than for the recording.
    DCBENCH_LAYER_BLOCK_IN=after-submit run -0 --separate-stderr dcbench calls/pass/classic-8-targets-clear "${BRIEF[@]}" --frames=24
    json_holds '.cases[1].metrics | .call_ns.value < .gpu_call_ns.value * 0.8'
}

@test "a driver that drops draws fails" {
    DCBENCH_LAYER_DROP_DRAWS_AFTER=100 run -3 --separate-stderr dcbench calls/draw/indexed "${BRIEF[@]}"
    json_holds '.cases[0].reason | test("drew 100 triangles of .* 1024")'
    DCBENCH_LAYER_COUNT_PERCENT=50 run -3 --separate-stderr dcbench calls/draw/indirect-16 "${BRIEF[@]}"
    json_holds '.cases[0].reason | test("drew 1024 triangles of .* 2048")'
}

@test "a call that crashes the driver costs only its own case" {
    DCBENCH_LAYER_FAULT=crash DCBENCH_LAYER_ONLY_DRAWS=256 run -3 --separate-stderr dcbench calls/draw/{plain,instanced-16} "${BRIEF[@]}"
    json_holds '[.cases[] | select(.status != "ok") | .name] == ["calls/draw/instanced-16"]'
}

@test "a family or a call can be named, and brings the plain draw or dispatch that it includes" {
    run -0 --separate-stderr dcbench calls/state/{viewport,scissor} calls/sync/event calls/compile --dry-run --format=json
    json_holds '[.cases[] | [.label, .baseline]][:5] == [["draw/indexed", null], ["state/viewport", "calls/draw/indexed"],
        ["state/scissor", "calls/draw/indexed"], ["compute/dispatch", null], ["sync/event", "calls/compute/dispatch"]]'
    json_holds '.cases[5:] | length == 4 and all(.label | startswith("compile/"))'
    run -2 dcbench calls/stat
    [[ $output == *"calls --dry-run"* ]]
    run -2 dcbench draw/indexed
    [[ $output == *calls/draw/indexed* ]]
}

@test "calls run on several threads, but for those of the queue" {
    run -0 --separate-stderr dcbench calls/{state/viewport,descriptor/allocate-1-set,submit/empty} "${BRIEF[@]}" --threads=1,3 "$VALIDATE"
    json_holds '[.cases[] | select(.status != "ok") | .name] == ["calls/submit/empty/threads=3"]'
    json_holds '.cases[] | select(.name == "calls/state/viewport/threads=3") | .baseline == "calls/draw/indexed/threads=3"'
}

@test "what is only for frames is refused, and named" {
    local flag
    for flag in --draws=5 --size=64x64 --duration=1 --fps-cap=30 --screenshot=a.png --trace=t.json --window --view=order; do
        run -2 dcbench calls "$flag"
        [[ $output == *"${flag%=*} is for frames"* ]]
    done
    run -2 dcbench diagnose calls/draw/indexed
    run -2 dcbench capacity calls/draw/indexed
    run -2 dcbench ab calls --new sort=on
    [[ $output == *"sort is for frames"* ]]
}

@test "calls go through every format, and come back from a file unchanged" {
    dcbench calls/{state/viewport,descriptor/write-1-sampler} "${BRIEF[@]}" --rounds=2 \
        --output=r.{json,csv,html,md,xml} --output=gbench:g.json --output=gha:h.json --output=table:r.txt >/dev/null
    dcbench report r.json --output=again.json >/dev/null
    cmp r.json again.json
    jq -e '.cases[1] | (.metrics | keys) == ["call_ns", "gpu_call_ns"] and (.options | keys) == ["threads", "wake"]' r.json
    jq -e '.cases[2].metrics.gpu_call_ns | .value == null and (.reason | test("no command"))' r.json
    jq -es '.[0].benchmarks[0].cpu_time == .[1].cases[0].metrics.call_ns.rounds[0]' g.json r.json
    jq -e 'any(.name == "calls/state/viewport call_ns" and .unit == "ns")' h.json
    for file in r.{csv,html,md,xml,txt}; do
        grep -q write-1-sampler "$file"
    done
    [ "$(grep -c 'a second' r.txt)" = 3 ]
    [ -z "$(head -n 1 r.csv | tr , '\n' | sort | uniq -d)" ]
}

@test "side by side, the largest difference comes first, and compare fails on it" {
    dcbench calls/state/{viewport,scissor} "${BRIEF[@]}" --rounds=3 >base.json
    DCBENCH_LAYER_DELAY_CALL=vkCmdSetScissor dcbench calls/state/{viewport,scissor} "${BRIEF[@]}" --rounds=3 >new.json
    [ "$(dcbench report base.json new.json --format=html | grep -o 'state/[a-z]*' | tail -n 2 | xargs)" = "state/scissor state/viewport" ]
    run -1 --separate-stderr dcbench compare base.json new.json --format=json
    json_holds '.cases[] | select(.name == "calls/state/scissor") | .metrics | keys == ["call_ns"]'
    run -3 --separate-stderr dcbench compare base.json new.json --metrics=cpu_ms --format=json
    json_holds '.verdict == "inconclusive"'
}

@test "ab catches a slower call" {
    run -1 --separate-stderr dcbench ab calls --filter=state/scissor --frames=1 --warmup=0 \
        --new-env DCBENCH_LAYER_DELAY_CALL=vkCmdSetScissor --format=json
    json_holds '.verdict == "regression"'
}
