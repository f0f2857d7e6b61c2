# shellcheck shell=bash disable=SC2154,SC2034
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
        # awk would take a word such as "inf" or "null" for zero.
        [[ $2 =~ ^-?[0-9.]+(e[-+]?[0-9]+)?$ ]] || { echo "bench: $1: '$2' is no figure" >&2 && exit 1; }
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

# cost ARGUMENT...: runs dcbench, and sets $seconds and $peak_mb to their medians.
cost() {
    local repeat
    for ((repeat = 0; repeat < repeats; repeat++)); do
        "$build/bench-cost" "$build/dcbench" "$@" 2>"$work/log" || { cat "$work/log" >&2 && exit 1; }
    done >"$work/costs"
    seconds=$(cut -d' ' -f1 "$work/costs" | median) peak_mb=$(cut -d' ' -f2 "$work/costs" | median)
}

# measure FLAG...: runs dcbench once into $work/result.json, and sets $seconds and $peak_mb.
measure() {
    rm -f "$work/result.json"
    repeats=1 cost --output="$work/result.json" "$@"
}

# metric NAME [CASE]: from the last measure.
metric() {
    jq -e ".cases[${2:-0}].metrics.$1.value" "$work/result.json"
}

# like_bare DRAWS: the flags for the bare loop's frame.
like_bare() {
    echo "--draws=$1 --vertices=4 --meshes=1 --coverage=$(calc "0.81 / $1")"
}
