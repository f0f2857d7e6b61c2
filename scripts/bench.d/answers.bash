# shellcheck shell=bash disable=SC2154
# Sections of scripts/bench that time whole commands.

# off_by METRIC FILE: the median over cases of how far the last result lies from the one in FILE, in percent.
off_by() {
    jq -r --slurpfile long "$2" "[.cases, \$long[0].cases] | transpose[] |
        .[0].metrics.$1.value / .[1].metrics.$1.value - 1 | fabs * 100" "$work/result.json" | median
}

section_title() {
    local name
    measure --pattern=shader --draws=900 --duration=2 --rounds=5
    mv "$work/result.json" "$work/long.json"
    measure --pattern=shader --draws=900
    if jq -e '.cases[0].device.type == "software"' "$work/result.json" >/dev/null; then
        row "dcbench --pattern=shader --draws=900, s" "$seconds" '<=' 15
    else
        row "dcbench --pattern=shader --draws=900, s" "$seconds" '<=' 3
    fi
    for name in cpu_ms gpu_ms; do
        row "  $name off a long run, %" "$(calc "$(off_by "$name" "$work/long.json")")" '<=' 5 "$(metric "$name") ms"
    done
    needs released || return 0
    local repeat program
    for ((repeat = 0; repeat < repeats; repeat++)); do
        for program in "$build/dcbench" "$released"; do
            "$build/bench-cost" "$program" --pattern=shader --draws=900 | cut -d' ' -f1
        done | xargs
    done >"$work/times"
    local ours theirs
    ours=$(cut -d' ' -f1 "$work/times" | median) theirs=$(cut -d' ' -f2 "$work/times" | median)
    row "  its time / released" "$(calc "$ours / $theirs")" '<=' 1 "$ours s, released $theirs s"
}

section_default() {
    local program
    for program in "$build/dcbench" $released; do
        read -r seconds _ < <("$build/bench-cost" "$program" --output="$work/result.json" 2>"$work/log")
        row "${program##*/} with no arguments, s" "$seconds" '<=' "$(jq 'if .cases[0].device.type == "software" then 15 else 3 end' "$work/result.json")" \
            "$(jq -r '[("cpu_ms", "gpu_ms") as $name | [.cases[].metrics[$name] | 50 * (.high - .low) / .value] | sort | "\($name) ±\(.[length / 2 | floor] * 10 | round / 10)%"] | join(", ")' "$work/result.json")"
    done
}

section_sweep() {
    local name flags=(--vertices=4 --coverage=0.001 '--pattern=same,material,shader' '--constants=ring,push'
        '--draws=100,200,400,600,900,1500,2000')
    measure "${flags[@]}" --duration=0.6 --rounds=5
    mv "$work/result.json" "$work/long.json"
    measure "${flags[@]}"
    row "42 light cases, s" "$seconds" '<=' 15
    for name in cpu_ms gpu_ms; do
        row "  median case's $name off a run 20 times longer, %" "$(calc "$(off_by "$name" "$work/long.json")")" '<=' 5
    done
}

section_tile() {
    measure tile
    row "dcbench tile, s" "$seconds" '<=' 60
}
