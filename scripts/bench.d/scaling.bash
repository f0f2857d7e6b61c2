# shellcheck shell=bash disable=SC2154,SC2086
# Sections of scripts/bench for inputs of every size: wall time, peak memory, and the share spent measuring.

# whole_run FLAG...
whole_run() {
    measure "$@"
    row "${*/#$work\//}, s" "$seconds" '' '' "$peak_mb MB; $(jq -r --argjson wall "$seconds" '[.cases[] | select(.status == "ok")]
        | "\(map(.measuring_s) | add // 0 | 100 * . / $wall | round)% measuring; \(length) ran"' "$work/result.json")"
}

section_sizes() {
    local flags
    for flags in --draws={1,37,4097,65537} '--draws=3m --rounds=2' '--pattern=material --draws=4000 --materials='{1,4000} \
        '--pattern=shader --draws=1000 --shaders='{1,1000} '--draws=4097 --pattern=shader --threads='{3,7} \
        --size=3840x2160 '--draws=65537 --pattern=random --sort --method='{direct,multi,indirect,gpu,reuse} \
        '--draws=3m --rounds=2 --pattern=random --method=gpu'; do
        whole_run $flags
    done
    echo '{"pattern": "random", "groups": [{"name": "one", "draws": 1, "vertices": 50000},
        {"name": "few", "draws": 37, "blend": "alpha", "vary": 0.5}, {"name": "many", "draws": 65537, "moving": 0.1}],
        "cases": [{"name": "plain"}, {"name": "merged", "instancing": true, "threads": 5}]}' >"$work/uneven.json"
    whole_run "$work/uneven.json"
}

# grew WHAT SECONDS MB: from those to the last cost, on ten times the input.
grew() {
    row "$1, time" "$(calc "$seconds / $2")" '<=' 12 "$2 s, then $seconds s"
    row "  memory" "$(calc "$peak_mb / $3")" '<=' 12 "$3 MB, then $peak_mb MB"
}

sweep_of() {
    echo "--vertices=4 --size=320x180 --rounds=1 --pattern=shader --draws=$(seq -s, 100 $((99 + $1)))"
}

section_growth() {
    measure --draws=300k --pattern=random --sort --rounds=1
    local small=("$seconds" "$peak_mb")
    measure --draws=3m --pattern=random --sort --rounds=1
    grew "300k, then 3m objects" "${small[@]}"
    # shellcheck disable=SC2046
    measure $(sweep_of 50)
    small=("$seconds" "$peak_mb")
    # shellcheck disable=SC2046
    measure $(sweep_of 500)
    grew "50, then 500 cases" "${small[@]}"
}

bytes_an_object() {
    local flags=(--vertices=4 --rounds=1 --frames=4 --warmup=0 --verify=off --frames-in-flight=2) before
    measure --draws=1000 "${flags[@]}"
    before=$peak_mb
    measure --draws=1001000 "${flags[@]}"
    calc "$peak_mb - $before"
}

section_memory() {
    row "resident bytes an object, the driver's included" "$(bytes_an_object)"
    needs mock || return 0
    # There the rings are in host memory too, and the driver keeps no commands.
    row "resident bytes an object on the mock driver" "$(VK_DRIVER_FILES=$mock bytes_an_object)" '<=' 400
}

section_commands() {
    local command format
    measure ci --rounds=5
    mv "$work/result.json" "$work/usual.json"
    for command in --help list 'tile --dry-run' "compare $work/usual.json $work/usual.json"; do
        cost $command
        row "dcbench ${command%% /*}, ms" "$(calc "1000 * $seconds")" '<=' 10 "$peak_mb MB"
    done
    for command in devices 'generate man' "--dry-run $(sweep_of 500)"; do
        cost $command
        row "dcbench ${command%% --vertices*}, ms" "$(calc "1000 * $seconds")" '' '' "$peak_mb MB"
    done

    local count
    for count in 100 1000; do
        jq -c --argjson count $count '.cases = [range($count) as $i | .cases[$i % 3] | .name += "/seed=\($i)"]' \
            "$work/usual.json" >"$work/$count.json"
    done
    for command in "compare $work/N.json" 'report --format='{table,markdown,csv,json,html,junit,gbench,gha}; do
        cost ${command//N.json/100.json} "$work/100.json"
        local small=("$seconds" "$peak_mb")
        cost ${command//N.json/1000.json} "$work/1000.json"
        grew "${command%% /*}, 100, then 1000 cases" "${small[@]}"
    done
    for count in {1..100}; do
        jq -c ".cases[].device.name = \"device $count\"" "$work/100.json" >"$work/device$count.json"
    done
    for format in table html json; do
        repeats=1 cost report --format=$format "$work"/device*.json
        row "report of 100 results of 100 cases, $format, s" "$seconds" '<=' 1 "$peak_mb MB"
    done
}

section_gate() {
    repeats=1 cost ab ci
    row "dcbench ab ci, s" "$seconds" '<=' 60
}
