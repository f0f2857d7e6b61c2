# shellcheck shell=bash disable=SC2154,SC2046
# Sections of scripts/bench that time frames.

PATTERNS=(same material shader)

# note NAME VALUE, and noted NAME: collects figures, and gives their median.
note() {
    echo "$2" >>"$work/noted.$1"
}

noted() {
    median <"$work/noted.$1"
    rm "$work/noted.$1"
}

# note_bare DRAWS CONSTANTS RING_STRIDE: runs the bare loop once, and notes its microseconds for each pattern.
note_bare() {
    local pattern running unsubmitted
    "$build/bench-bare" "$@" "${PATTERNS[@]}" >"$work/bare" 2>"$work/log" || { cat "$work/log" >&2 && exit 1; }
    for pattern in "${PATTERNS[@]}"; do
        read -r running _ unsubmitted
        note "$pattern.running" "$running" && note "$pattern.unsubmitted" "$unsubmitted"
    done <"$work/bare"
}

# versus_bare DRAWS CONSTANTS: runs both programs in turn, a fresh process each time.
versus_bare() {
    local repeat i
    rm -f "$work"/noted.*
    for ((repeat = 0; repeat < repeats; repeat++)); do
        note_bare "$1" "$2" 0
        measure $(like_bare "$1") --pattern=same,material,shader --constants="$2" --rounds=1 --verify=off --frames-in-flight=2
        for i in "${!PATTERNS[@]}"; do
            note "${PATTERNS[i]}.ours" "$(calc "1000 * $(metric record_ms "$i")")"
        done
    done
}

# dcbench times warm frames, so it is held against the faster of the bare loop's two ways.
section_bare() {
    local draws constants pattern ours running unsubmitted
    for draws in 900 100000; do
        for constants in ring push static; do
            versus_bare $draws $constants
            for pattern in "${PATTERNS[@]}"; do
                ours=$(noted "$pattern.ours") running=$(noted "$pattern.running") unsubmitted=$(noted "$pattern.unsubmitted")
                row "record_ms / bare loop, $draws draws, $constants, $pattern" \
                    "$(calc "$ours / ($running < $unsubmitted ? $running : $unsubmitted)")" '<=' 1.03 \
                    "$ours us; bare $running running, $unsubmitted unsubmitted"
            done
        done
    done
}

section_floor() {
    needs floor || return 0
    local draws way repeat pattern figure ours theirs
    for draws in 900 100000; do
        for way in ring:u push:p static:i; do
            rm -f "$work"/noted.*
            for ((repeat = 0; repeat < repeats; repeat++)); do
                note_bare $draws "${way%:*}" 256
                FLOOR_S=0.3 "$floor" "$draws",{s,m,p},"${way#*:}",d,0,1,b,s | tail -n +2 >"$work/floor"
                for pattern in "${PATTERNS[@]}"; do
                    read -r _ _ figure _ && note "$pattern.floor" "$figure"
                done <"$work/floor"
            done
            for pattern in "${PATTERNS[@]}"; do
                ours=$(noted "$pattern.running") theirs=$(noted "$pattern.floor")
                row "bare loop off the floor, $draws draws, ${way%:*}, $pattern, %" \
                    "$(calc "100 * sqrt(($ours / $theirs - 1) ^ 2)")" '<=' 5 "$ours us, floor $theirs us"
            done
        done
    done
}

section_mock() {
    needs mock || return 0
    local constants pattern ours theirs
    for constants in ring push static; do
        VK_DRIVER_FILES=$mock versus_bare 100000 $constants
        for pattern in "${PATTERNS[@]}"; do
            ours=$(noted "$pattern.ours") theirs=$(noted "$pattern.unsubmitted")
            row "ns a draw above the bare loop, $constants, $pattern" "$(calc "($ours - $theirs) / 100")" '<=' 1.5 \
                "$(calc "$ours / 100") ns, bare $(calc "$theirs / 100") ns"
        done
    done
}

section_steps() {
    local options ours calls bare
    while read -r options; do
        # shellcheck disable=SC2086
        if read -r ours calls bare < <("$build/bench-steps" $options); then
            row "$options" "$(calc "$ours - $bare")" '<=' 2 "ns a draw above its $calls bare calls"
        fi
    done <<'END'
pattern=shader
pattern=material constants=push descriptors=update
pattern=material constants=push descriptors=template
pattern=material constants=push descriptors=push
pattern=material constants=push descriptors=buffer
pattern=material constants=push descriptors=heap
constants=address
pattern=shader materials=1 programs=libraries
pattern=shader materials=1 programs=objects
pattern=shader materials=1 dynamic_state=on
vertex_path=pulled
vertex_path=mesh
method=indirect-single constants=static
pattern=shader descriptors=buffer programs=objects
END
}

section_newer() {
    measure $(like_bare 1000000) --pattern=shader --shaders=1000 --materials=1 --visible=0.5 --method=gpu,generated --rounds=3
    row "cpu_ms, method=generated, 1m objects, 1000 shaders" "$(metric cpu_ms 1)" '<=' 0.05 \
        "$(metric fps 1) FPS; method=gpu $(metric fps 0)"
    measure geometry
    row "GPU time, mesh / input, 3000 vertices" "$(calc "$(metric gpu_ms 2) / $(metric gpu_ms 0)")" '' '' \
        "$(metric gpu_ms 2) and $(metric gpu_ms 0) ms"
}

speed_up() {
    row "$1" "$(calc "$(metric record_ms 0) / $(metric record_ms 1)")" '>=' "$2" \
        "$(metric record_ms 0) ms, then $(metric record_ms 1) ms"
}

section_threads() {
    measure $(like_bare 900) --pattern=shader --threads=1,4
    speed_up "recording, 4 threads / 1, 900 shader draws" 2.3
    measure $(like_bare 100000) --threads=1,8
    speed_up "recording, 8 threads / 1, 100k draws" 6.5
    measure $(like_bare 100000) --pattern=shader --threads=1,8 --rounds=3
    speed_up "recording, 8 threads / 1, 100k shader draws" 6.5
}

# against_vkoverhead TEST NAME TARGET_ON_ALL_CORES TARGET_ON_ONE FLAG...
against_vkoverhead() {
    local repeat theirs all one small
    for ((repeat = 0; repeat < repeats; repeat++)); do
        note theirs "$("$vkoverhead" -test "$1" -duration 1 -output-only 2>"$work/log" | awk 'NF { print $1 / 1000 }')"
        measure $(like_bare 1000000) --constants=static --threads=all,1 --rounds=1 --verify=off "${@:5}"
        note all "$(calc "1000 / $(metric record_ms 0)")" && note one "$(calc "1000 / $(metric record_ms 1)")"
        measure $(like_bare 10000) --constants=static --rounds=1 --verify=off "${@:5}"
        note small "$(calc "10 / $(metric record_ms)")"
    done
    theirs=$(noted theirs) all=$(noted all) one=$(noted one) small=$(noted small)
    row "recording on all cores / vkoverhead's $2" "$(calc "$all / $theirs")" '>=' "$3" "${all}m/s, vkoverhead ${theirs}m/s"
    row "  on one thread" "$(calc "$one / $theirs")" "${4:+>=}" "$4" "${one}m/s"
    row "  with its 10,000 draws in a command buffer, not 1m" "$(calc "$small / $theirs")" '' '' "${small}m/s"
}

section_peak() {
    needs vkoverhead || return 0
    against_vkoverhead 0 draw 14 ''
    against_vkoverhead 1 draw_multi 2 0.9 --method=multi
}

section_sort() {
    local draws radix standard
    for draws in 900 1000000; do
        read -r radix standard < <("$build/bench-sort" "$draws")
        row "qsort / radix sort, $draws keys" "$(calc "$standard / $radix")" '>=' 5 "$radix us, qsort $standard us"
    done
    measure --pattern=random --vertices=4 --sort --rounds=3
    row "sort_ms in a frame of 900 objects, us" "$(calc "1000 * $(metric sort_ms)")" '<=' 10
}

section_driven() {
    measure $(like_bare 1000000) --method=gpu --rounds=3
    local instanced
    instanced=$(calc "1e6 / $("$build/bench-bare" 1000000 static 0 instanced | cut -d' ' -f2)")
    row "method=gpu, 1m objects / the bare loop's one instanced draw" "$(calc "$(metric fps) / $instanced")" '>=' 0.9 \
        "$(metric fps)m a second, and ${instanced}m"
    local flags draws
    for flags in '--pattern=shader' '--pattern=random --visible=0.5'; do
        # shellcheck disable=SC2086
        measure $(like_bare 1000000) $flags --method=gpu,direct --rounds=1
        row "FPS, gpu / direct, $flags" "$(calc "$(metric fps 0) / $(metric fps 1)")" '>=' 50 \
            "$(metric fps 0) and $(metric fps 1) FPS"
    done
    for draws in 1000 1000000; do
        measure $(like_bare "$draws") --pattern=shader --method=gpu --rounds=3
        row "cpu_ms, method=gpu, 64 states, $draws objects" "$(metric cpu_ms)" '<=' 0.1
    done
}

section_upload() {
    measure --vertices=4 --constants=storage --constant-bytes=256 --rounds=3
    row "writing 900 x 256 bytes of constants, us" "$(calc "1000 * $(metric prepare_ms)")" '<=' 25
}

section_prepare() {
    measure --draws=1m --pattern=random --cull --sort --instancing --threads=all --constants=storage,static --rounds=3
    row "prepare_ms, 1m objects, cull, sort, instancing, all cores" "$(metric prepare_ms 0)" '<=' 8 \
        "sorting $(metric sort_ms 0) ms; with static constants $(metric prepare_ms 1) ms"
    measure --draws=1m --pattern=random --rounds=3 --frames=1 --warmup=0 --verify=off
    row "set-up of 1m objects, s" "$(calc "$(metric setup_ms) / 1000")" '<=' 0.5
}
