# shellcheck shell=bash disable=SC2154
# Sections of scripts/bench for the commands that give answers.

on_software() {
    jq -e '.cases[0].device.type == "software"' "$work/result.json" >/dev/null
}

# time_row WHAT LIMIT DETAIL: the last measure's seconds, which have a target only on hardware.
time_row() {
    if on_software; then
        row "$1, s" "$seconds" '' '' "$3"
    else
        row "$1, s" "$seconds" '<=' "$2" "$3"
    fi
}

# expect_limit SCENE LIMIT [FLAG...]: one row, and the figures behind it.
expect_limit() {
    measure diagnose "$1" "${@:3}"
    row "diagnose $(basename "$1" .json) names $2" "$(jq "[select(.limit == \"$2\")] | length" "$work/result.json")" \
        '==' 1 "$(named_limit) in $seconds s"
    explain_diagnosis
}

named_limit() {
    jq -r '.limit + if .limit_is_clear then "" else " (or \(.rivals | join(", ")))" end' "$work/result.json"
}

explain_diagnosis() {
    jq -r 'def short: if . then (. * 1000 | round) / 1000 else "-" end;
        "shares: " + (.causes // {} | to_entries | map("\(.key) \(.value.share | short) (\(.value.low | short)-\(.value.high | short))") | join(", ")),
        "CPU/GPU ms: " + (.experiments | map("\(.name) \(.reason // "\(.cpu_ms | short)/\(.gpu_ms | short)")") | join(", ")),
        "gains: " + (.remedies // [] | map("\(.flags) \(.gain | short)") | join(", ")),
        (.not_advised[]? | select(.status == "failed") | "\(.flags) failed: \(.reason)")
        | "      " + .' "$work/result.json"
}

section_diagnose() {
    local limit smaller=()
    for limit in state draws vertices fill bandwidth logic; do
        expect_limit "$here/../tests/scenes/limits/$limit.json" "$limit"
    done
    ! on_software || smaller=(--size=480x270)
    expect_limit overdraw fill "${smaller[@]}"
    measure diagnose street
    time_row "diagnose street" 15 "$(named_limit)"
    explain_diagnosis
}

# confirm_capacity FLAG...: the search, then a separate run of what it found.
confirm_capacity() {
    local found
    measure capacity --budget=16.6 "$@"
    time_row "capacity $*" 10 \
        "$(jq -r '.capacity[0] | "\(.objects) objects in \(.frame_ms) ms \(.reason // "")"' "$work/result.json")"
    cp "$work/result.json" "$work/capacity.json"
    read -ra found < <(jq -r '.capacity[0].flags' "$work/result.json")
    measure "$@" "${found[@]}"
    row "  a separate run off the budget, %" "$(calc "sqrt(($(metric frame_ms) / 16.6 - 1) ^ 2) * 100")" '<=' 10 \
        "$(metric frame_ms) ms, bound by $(jq -r '.cases[0].bound' "$work/result.json")"
}

section_capacity() {
    confirm_capacity --pattern=same
    confirm_capacity --pattern=shader --vertices=4 --coverage=0.00001
    confirm_capacity --instancing --vertices=24 --coverage=0.00001
    jq -r '.prices | to_entries[] | "      \(.key) prices: \(.value | tojson)"' "$work/capacity.json"
}
