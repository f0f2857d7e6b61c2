# shellcheck shell=bash disable=SC2154
# The scene `calls`: its speed, its precision, and how it agrees with vkoverhead and with whole frames.

# Prints "THEIRS OURS" for each row of the manual's table of vkoverhead's names.
vkoverhead_pairs() {
    sed -n '/^## Coming from vkoverhead/,$s/^| `\([a-z0-9_]*\)` | `\([a-z]*\/[a-z0-9-]*\)` |.*/\1 \2/p' "$here/../docs/calls.md"
}

# The long run takes every fifth case.
section_calls() {
    measure calls --shard=1/5 --rounds=100
    mv "$work/result.json" "$work/long.json"
    measure calls
    local cases
    cases=$(jq '[.cases[] | select(.status == "ok")] | length' "$work/result.json")
    row "milliseconds a case" "$(calc "1000 * $seconds / $cases")" '' '' "$cases cases in $seconds s"
    row "the median case off a run 20 times longer, %" "$(jq -s '.[0].cases[] as $short | .[1].cases[]
        | select(.name == $short.name) | [$short, .]
        | select(all(.status == "ok")) | map(.metrics.call_ns.value) | 100 * (.[0] / .[1] - 1 | fabs)' \
        "$work/result.json" "$work/long.json" | median | xargs printf %.2g)" '<=' 5
}

section_calls_peer() {
    needs vkoverhead || return 0
    measure calls
    local theirs ours number own_ns peer_ns case_s start=$EPOCHREALTIME count=0 close=0
    case_s=$(calc "$seconds / $(jq '.cases | length' "$work/result.json")")
    "$vkoverhead" -list >"$work/list" 2>/dev/null
    while read -r theirs ours; do
        number=$(awk -F', *' -v name="$theirs" '$2 == name { print $1 + 0 }' "$work/list")
        own_ns=$(jq --arg name "$ours" '.cases[] | select(.label == $name) | .metrics.call_ns.value // empty' "$work/result.json")
        [[ -n $own_ns ]] || continue
        # It prints thousands a second, but for submissions. Its multi-draws count single draws.
        peer_ns=$("$vkoverhead" -test "$number" -output-only 2>/dev/null |
            awk -v name="$theirs" '$1 > 0 { print (name ~ /^submit/ ? 1e9 : 1e6) * (name ~ /^draw_multi(_vertex)?$/ ? 512 : 1) / $1 }') || continue
        [[ -n $peer_ns ]] || continue
        count=$((count + 1)) close=$((close + $(calc "($own_ns / $peer_ns >= 0.9 && $own_ns / $peer_ns <= 1.1)")))
        row "  $ours" "$(calc "$own_ns / $peer_ns")" '' '' "$own_ns ns, $theirs $peer_ns"
    done < <(vkoverhead_pairs)
    row "share of like cases within 10% of vkoverhead" "$(calc "$close / $count")" '>=' 0.9 "$close of $count"
    row "vkoverhead's time for a case / ours" "$(calc "($EPOCHREALTIME - $start) / $count / $case_s")" '>=' 10
}

section_calls_mock() {
    needs mock || return 0
    local bare_ns
    read -r _ _ bare_ns < <(VK_DRIVER_FILES=$mock "$build/bench-steps" constants=static)
    VK_DRIVER_FILES=$mock measure calls/{draw,state,bind,compute} --verify=off
    jq --argjson bare "$bare_ns" '.cases[] | select(.status == "ok") | .metrics.call_ns.value / (.call | split(", ") | length) - $bare' \
        "$work/result.json" | sort -g >"$work/own"
    row "ns a command above a bare call: the worst" "$(calc "$(tail -n 1 "$work/own")")" '<=' 1 "median $(calc "$(median <"$work/own")"), bare $bare_ns"
}

# Each draw of these frames binds a dynamic offset or pushes constants, and changes nothing, the material, or both it
# and the pipeline.
section_calls_predict() {
    measure calls/{state,bind}
    mv "$work/result.json" "$work/prices.json"
    measure --draws=900,10k --pattern=same,material,shader --constants=ring,push --vertices=4 --size=64x64 --verify=off
    local name error
    while read -r name error; do
        row "  $name, % off" "$error" '<=' 15
    done < <(jq -r --slurpfile prices "$work/prices.json" '
        def price($name): $prices[0].cases[] | select(.label == $name) | .above_baseline_ns // .metrics.call_ns.value;
        .cases[] | (.counts.draw_calls * (price("draw/indexed")
                + price(if .options.constants == "ring" then "bind/offset-1-uniform-buffer" else "state/push-constants-64" end))
            + .counts.material_binds * price("bind/set-1-combined-sampler")
            + .counts.pipeline_binds * price("state/pipeline-shader")) as $ns
        | "\(.options | "\(.draws),\(.pattern),\(.constants)") \($ns / .metrics.cpu_ms.value / 1e4 - 100 | fabs | round)"' "$work/result.json")
}
