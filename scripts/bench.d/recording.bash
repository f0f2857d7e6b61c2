# shellcheck shell=bash disable=SC2154,SC2046
# Sections of scripts/bench that time frames.

# versus_floor DRAWS PATTERN:LETTER... : runs both programs in turn, a fresh process each time, and leaves a file
# of microseconds for each pattern and figure. $path is the floor's way of passing constants, $constants ours.
versus_floor() {
    local draws=$1 pair cases=() patterns=() i
    shift
    for pair; do
        cases+=("$draws,${pair#*:},$path,d,0,1,b,s") patterns+=("${pair%:*}")
        rm -f "$work/${pair%:*}".*
    done
    for ((repeat = 0; repeat < repeats; repeat++)); do
        FLOOR_S=0.4 "$floor" "${cases[@]}" | tail -n +2 >"$work/floor"
        measure $(like_floor "$draws") --pattern="$(IFS=, && echo "${patterns[*]}")" --constants="$constants" \
            --rounds=1 --verify=off --frames-in-flight=2
        for i in "${!patterns[@]}"; do
            local file=$work/${patterns[i]}
            awk -v line=$((i + 1)) -v file="$file" \
                'NR == line { print $3 >>(file ".floor_record"); print $3 + $8 >>(file ".floor_cpu") }' "$work/floor"
            { calc "1000 * $(metric record_ms "$i")" && echo; } >>"$file.record"
            { calc "1000 * $(metric cpu_ms "$i")" && echo; } >>"$file.cpu"
        done
    done
}

section_floor() {
    needs floor || return 0
    local path=u constants=ring draws pattern figure
    for draws in 900 100000; do
        versus_floor "$draws" same:s material:m shader:p
        for pattern in same material shader; do
            for figure in record:1.05 cpu:1.10; do
                local ours theirs
                ours=$(median <"$work/$pattern.${figure%:*}") theirs=$(median <"$work/$pattern.floor_${figure%:*}")
                row "${figure%:*}_ms / floor, $pattern, $draws draws" "$(calc "$ours / $theirs")" '<=' "${figure#*:}" \
                    "$ours us, floor $theirs us"
            done
        done
    done
}

section_mock() {
    needs floor mock || return 0
    local way path constants pattern ours theirs
    for way in u:ring p:push i:static; do
        path=${way%:*} constants=${way#*:}
        VK_DRIVER_FILES=$mock versus_floor 100000 same:s material:m shader:p
        for pattern in same material shader; do
            ours=$(median <"$work/$pattern.cpu") theirs=$(median <"$work/$pattern.floor_cpu")
            row "ns a draw above the floor, $constants, $pattern" "$(calc "($ours - $theirs) / 100")" '<=' 1.5 \
                "$(calc "$ours / 100") ns, floor $(calc "$theirs / 100") ns"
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
    measure $(like_floor 1000000) --pattern=shader --shaders=1000 --materials=1 --visible=0.5 --method=gpu,generated --rounds=3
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
    measure $(like_floor 900) --pattern=shader --threads=1,4
    speed_up "recording, 4 threads / 1, 900 shader draws" 2.3
    measure $(like_floor 100000) --threads=1,8
    speed_up "recording, 8 threads / 1, 100k draws" 6.5
    measure $(like_floor 100000) --pattern=shader --threads=1,8 --rounds=3
    speed_up "recording, 8 threads / 1, 100k shader draws" 6.5
}

# against_vkoverhead TEST NAME TARGET FLAG...
against_vkoverhead() {
    local theirs all one
    theirs=$("$vkoverhead" -test "$1" -duration 2 -output-only | awk 'NF { print $1 / 1000 }')
    measure $(like_floor 1000000) --constants=static --threads=all,1 --rounds=3 "${@:4}"
    all=$(calc "1000 / $(metric record_ms 0)") one=$(calc "1000 / $(metric record_ms 1)")
    row "recording on all cores / vkoverhead's $2" "$(calc "$all / $theirs")" '>=' "$3" "${all}m/s, vkoverhead ${theirs}m/s"
    row "  on one thread" "$(calc "$one / $theirs")" '' '' "${one}m/s"
}

section_peak() {
    needs vkoverhead || return 0
    against_vkoverhead 0 draw 10
    against_vkoverhead 1 draw_multi 2 --method=multi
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
    measure $(like_floor 1000000) --method=gpu --rounds=3
    row "method=gpu, 1m objects, millions a second" "$(metric fps)" '>=' 225
    local flags draws
    for flags in '--pattern=shader' '--pattern=random --visible=0.5'; do
        # shellcheck disable=SC2086
        measure $(like_floor 1000000) $flags --method=gpu,direct --rounds=1
        row "FPS, gpu / direct, $flags" "$(calc "$(metric fps 0) / $(metric fps 1)")" '>=' 50 \
            "$(metric fps 0) and $(metric fps 1) FPS"
    done
    for draws in 1000 1000000; do
        measure $(like_floor "$draws") --pattern=shader --method=gpu --rounds=3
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
