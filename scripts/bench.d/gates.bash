# shellcheck shell=bash disable=SC2154
# Sections of scripts/bench for counts of instructions, and for histories.

section_instructions() {
    local flags=(--stub-gpu=radv --instructions) run neighbour caught=0 alarms=0 loops
    "$build/dcbench" devices --stub-gpu=radv >/dev/null 2>&1 || { echo "  skipped: run scripts/stub-drivers" && return; }
    cost ab ci "${flags[@]}"
    row "ab ci --instructions, s" "$seconds" '<=' 15
    while :; do :; done &
    neighbour=$!
    for run in {1..10}; do
        "$build/dcbench" ci "${flags[@]}" --output="$work/count-$run.json" >/dev/null
        ((run == 1)) || "$build/dcbench" compare "$work"/count-{1,"$run"}.json --strict >/dev/null || alarms=$((alarms + 1))
    done
    row "span of ten counts beside a busy neighbour, %" "$(calc "$(jq -s 'map([.cases[].metrics.instructions.value])
        | transpose | map(max / min * 100 - 100) | max' "$work"/count-*.json)")" '<=' 0.1
    row "  those that compare fails" $alarms '<=' 0
    # Each pass of the layer's loop takes about seven instructions.
    loops=$(jq '.cases[0].metrics.instructions.value / 900 * 0.025 / 7 | ceil' "$work/count-1.json")
    for run in {1..10}; do
        VK_ADD_LAYER_PATH=$build/tests/layer VK_INSTANCE_LAYERS=VK_LAYER_DCBENCH_test "$build/dcbench" ab ci --filter=same \
            "${flags[@]}" --new-env DCBENCH_LAYER_DRAW_LOOPS="$loops" --format=json >"$work/gate.json" || [ $? != 1 ] || caught=$((caught + 1))
    done
    kill $neighbour
    row "of ten injected gains, those caught" $caught '>=' 10 "ratio $(jq '.cases[0].metrics.instructions.ratio' "$work/gate.json")"
}

section_history() {
    mkdir "$work/history"
    measure ci --rounds=5 --frames=2 --warmup=0
    jq -c 'range(2000) as $n | .labels.commit = "\($n)" | .cases[].metrics[] |= if .value then
        (.value * (1 + 0.02 * ($n * $n | sin)) * if $n < 1234 then 1 else 1.05 end) as $value | .value = $value | .low = 0 | .high = 2 * $value
        else . end' "$work/result.json" | split -l 1 -a 4 - "$work/history/"
    cost history "$work"/history/* --output="$work/history.html"
    row "history of 2000 results of ci, s" "$seconds" '<=' 2 "$peak_mb MB; the files have $(du -sm "$work/history" | cut -f1) MB"
}
