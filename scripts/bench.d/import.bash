# shellcheck shell=bash disable=SC2154
# Sections of scripts/bench for listed scenes and captures. They need GFXReconstruct 0.9.

has_converter() {
    command -v gfxrecon-convert >/dev/null || { echo "  skipped: no gfxrecon-convert" && return 1; }
}

# capture COMMAND...: runs it under the capture layer, into $work/capture.gfxr.
capture() {
    VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct GFXRECON_CAPTURE_FILE=$work/capture.gfxr \
        GFXRECON_CAPTURE_FILE_TIMESTAMP=false GFXRECON_LOG_LEVEL=error "$@" >/dev/null
}

section_listed() {
    local draws
    for draws in 20000 200000; do
        jq -nc --argjson draws $draws '{meshes_triangles: [range(1; 501)],
            draw_list: [range($draws) | [. % 61, . % 997, . % 500, 1, 0, 3, (. / 5000 | floor)]]}' >"$work/listed.json"
        cost "$work/listed.json" --dry-run
        row "load $draws listed draws, s" "$seconds" '<=' 1 "$peak_mb MB"
    done
}

# Nearly every line of such a capture is one that must be parsed.
section_import() {
    has_converter || return 0
    local frames megabytes first_peak_mb=''
    for frames in 10 100; do
        # shellcheck disable=SC2046
        capture "$build/dcbench" --in-process --pattern=shader $(like_bare 3000) --size=64x64 --rounds=1 \
            --warmup=0 --frames=$frames --verify=off
        gfxrecon-convert --output "$work/capture.jsonl" "$work/capture.gfxr"
        megabytes=$(calc "$(wc -c <"$work/capture.jsonl") / 1e6")
        cost import "$work/capture.jsonl"
        row "import $frames frames of 3000 draws, MB/s" "$(calc "$megabytes / $seconds")" '>=' 200 "$megabytes MB"
        row "  peak memory, MB" "$peak_mb" ${first_peak_mb:+'<=' "$(calc "1.5 * $first_peak_mb")"}
        first_peak_mb=$peak_mb
    done
    repeats=1 cost import "$work/capture.gfxr"
    row "  from the .gfxr, converter included, MB/s" "$(calc "$megabytes / $seconds")"
}

# bench_replay CASE: as the floor spells it.
bench_replay() {
    local own replayed
    FLOOR_S=0 capture "$floor" "$1"
    "$build/dcbench" import "$work/capture.gfxr" --output="$work/scene.json" 2>/dev/null
    rm -f "$work/own" "$work/replayed"
    for ((repeat = 0; repeat < repeats; repeat++)); do
        FLOOR_SERIAL=1 FLOOR_S=1 "$floor" "$1" | awk 'NR == 2 { print $3 }' >>"$work/own"
        measure "$work/scene.json" --rounds=1 --verify=off --frames-in-flight=1
        { calc "1000 * $(metric record_ms)" && echo; } >>"$work/replayed"
    done
    own=$(median <"$work/own") replayed=$(median <"$work/replayed")
    row "replay of $*, % off the floor" "$(calc "100 * sqrt(($replayed / $own - 1) ^ 2)")" '<=' 15 \
        "records in $replayed us, the floor in $own"
}

section_replay() {
    needs floor && has_converter || return 0
    local pattern
    for pattern in s m p; do
        bench_replay "2000,$pattern,u,d,0,1,b,s"
    done
    bench_replay 2000,m,i,d,0,1,b,s
    bench_replay 2000,m,p,d,0,1,b,s
}

# real_ms CAPTURE FRAME: the time of that frame's calls under gfxrecon-replay. It is the median over the replays, and
# over the frames just before it that make as many calls.
real_ms() {
    local repeat
    for ((repeat = 0; repeat < repeats; repeat++)); do
        rm -f "$work/layer.log"
        # A stub cannot share images with a display.
        MESA_VK_WSI_HEADLESS_SWAPCHAIN=1 VK_ADD_LAYER_PATH=$build/tests/layer VK_INSTANCE_LAYERS=VK_LAYER_DCBENCH_test DCBENCH_LAYER_TIME_CALLS=1 \
            DCBENCH_LAYER_LOG=$work/layer.log gfxrecon-replay -m rebind --remove-unsupported \
            --use-captured-swapchain-indices "$1" >"$work/log" 2>&1 || true
        jq -s --argjson frame "$2" 'map(select(.event == "frame")) | .[$frame - 1].calls as $calls
            | .[[$frame - 20, 0] | max:$frame][] | select(.calls / $calls - 1 | fabs < 0.02).ns / 1e6' "$work/layer.log"
    done | median
}

# It needs a display, such as xvfb-run gives, and `make layer`.
section_real() {
    needs captures && has_converter || return 0
    local file frame real own
    for file in "$captures"/*.gfxr; do
        frame=$("$build/dcbench" import "$file" --output="$work/scene.json" 2>&1 | sed -n 's/^Imported frame \([0-9]*\).*/\1/p')
        real=$(real_ms "$file" "$frame")
        repeats=1 cost diagnose "$work/scene.json" --verify=off --output="$work/result.json"
        own=$(jq .vulkan_ms "$work/result.json")
        row "$(basename "$file" .gfxr): replayed and priced / real" "$(calc "$own / $real")" '' '' \
            "$own ms, $(jq .priced_ms "$work/result.json") of it priced; real $real"
        row "  % off" "$(calc "100 * sqrt(($own / $real - 1) ^ 2)")" '<=' 20
        [[ -n $released ]] || continue
        "$released" import "$file" --frame="$frame" --output="$work/scene.json" 2>/dev/null
        own=$("$released" "$work/scene.json" --verify=off --format=json 2>/dev/null | jq '.cases[0].metrics.cpu_ms.value')
        row "  released / real" "$(calc "$own / $real")"
    done
}
