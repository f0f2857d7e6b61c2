# shellcheck shell=bash disable=SC2154
# Sections of scripts/bench that check what the figures depend on, and how soon they are precise.

section_pixels() {
    local draws threads rise bound
    for draws in 3000 20000 100000; do
        for threads in 1 4; do
            measure --draws="$draws" --threads="$threads" --pattern=shader --vertices=4 --coverage=0.00001,0.01 --verify=off
            row "cpu_ms with 1000x the pixels, $draws draws, $threads threads, % off" \
                "$(calc "100 * sqrt(($(metric cpu_ms 1) / $(metric cpu_ms 0) - 1) ^ 2)")" '<=' 15 \
                "$(metric cpu_ms 0) ms, then $(metric cpu_ms 1) ms"
            # A frame that the GPU limits must grow with its pixels, and one that the CPU limits hardly.
            rise=$(calc "$(metric frame_ms 1) / $(metric frame_ms 0)") bound=$(jq -r '.cases[1].bound' "$work/result.json")
            if [[ $bound == gpu ]]; then
                row "  bound gpu: the frame's growth" "$rise" '>=' 1.1 "GPU $(metric gpu_ms 1) ms"
            else
                row "  bound $bound: the frame's growth" "$rise" '<=' 1.5 "GPU $(metric gpu_ms 1) ms"
            fi
        done
    done
}

section_warmup() {
    local warmup times
    times=$(for warmup in 0 30 90 150; do
        measure --draws=900 --pattern=shader --vertices=24 --frames=16 --warmup="$warmup" --rounds=3 --verify=off
        metric gpu_ms
    done | sort -g | xargs)
    row "gpu_ms after 0 to 150 frames of warm-up, % apart" "$(calc "100 * (${times##* } / ${times%% *} - 1)")" '<=' 1 "$times"
}

# An interval narrows with the root of the time spent, so seconds times its squared width compares two programs.
# effort PROGRAM FILTER ARGUMENT...: prints that product for the median of the intervals that the jq filter gives.
effort() {
    local seconds
    read -r seconds _ < <("$build/bench-cost" "$1" "${@:3}" --output="$work/effort.json" 2>"$work/log" || true)
    jq -r "[$2 | .high / .low | log] | sort | .[length / 2 | floor] | \"\(. * . * $seconds) \(50 * .) $seconds\"" "$work/effort.json"
    rm "$work/effort.json"
}

# effort_row WHAT: from the lines that `effort` left in $work/ours and $work/theirs.
effort_row() {
    local side column detail=() figures=()
    for side in ours theirs; do
        for column in 1 2 3; do
            figures+=("$(calc "$(cut -d' ' -f"$column" "$work/$side" | median)")")
        done
        detail+=("±${figures[-2]}% in ${figures[-1]} s")
    done
    row "$1" "$(calc "${figures[0]} / ${figures[3]}")" '<=' 0.25 "${detail[0]}, released ${detail[1]}"
    rm "$work/ours" "$work/theirs"
}

section_precision() {
    needs released || return 0
    local repeat
    for ((repeat = 0; repeat < repeats; repeat++)); do
        effort "$build/dcbench" '.cases[].metrics.cpu_ms' ci >>"$work/ours"
        effort "$released" '.cases[].metrics.cpu_ms' ci >>"$work/theirs"
    done
    effort_row "time to an interval of cpu_ms / released, dcbench ci"
    # The same four metrics give both programs' intervals the same level.
    for ((repeat = 0; repeat < (repeats + 1) / 2; repeat++)); do
        effort "$build/dcbench" '.cases[].metrics.cpu_ms' ab ci --rounds=16 --metrics=record_ms,cpu_ms,gpu_ms,frame_ms >>"$work/ours"
        effort "$released" '.cases[].metrics.cpu_ms' ab ci --rounds=16 >>"$work/theirs"
    done
    effort_row "time to an interval of its ratio / released, dcbench ab ci"
}
