# shellcheck shell=bash disable=SC2154
# Helpers for the sections of scripts/bench.

calc() {
    awk "BEGIN { printf \"%.4g\", $1 }"
}

median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# row WHAT VALUE [COMPARISON LIMIT] [DETAIL]: one line, with its verdict if it has a target.
row() {
    local verdict=''
    if [[ -n ${3:-} ]]; then
        verdict="$3 $4 $(awk "BEGIN { print ($2 $3 $4) ? \"met\" : \"MISSED\" }")"
    fi
    printf '  %-58s %9s  %-17s %s\n' "$1" "$2" "$verdict" "${5:-}"
}

# needs NAME...: fails, and says so, unless each of those options was given.
needs() {
    for name; do
        [[ -n ${!name} ]] || { echo "  skipped: no --$name" && return 1; }
    done
}

# measure FLAG...: runs dcbench into $work/result.json, and sets $wall to its seconds.
measure() {
    local start=$EPOCHREALTIME
    "$build/dcbench" --format=json "$@" >"$work/result.json"
    wall=$(calc "$EPOCHREALTIME - $start")
}

# metric NAME [CASE]: from the last measure.
metric() {
    jq -e ".cases[${2:-0}].metrics.$1.value" "$work/result.json"
}

# like_floor DRAWS: the flags for the floor's frame.
like_floor() {
    echo "--draws=$1 --vertices=4 --meshes=1 --coverage=$(calc "0.81 / $1")"
}
